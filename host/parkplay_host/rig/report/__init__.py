"""The report of `gate test` and `gate check`: for a terminal, a script, a CI server or a signature."""
