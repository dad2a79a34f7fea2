# Turn it on with: pre-commit install
repos:
  - repo: local
    hooks:
      - id: lint
        name: scripts/lint --fix
        entry: scripts/lint --fix
        language: system
        pass_filenames: false
        always_run: true
