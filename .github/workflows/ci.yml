name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # .ci/run installs Debian's packages, such as firefox-esr
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
