# No version of ruff is pinned, here or in CI. `pre-commit clean` fetches the newest again.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: python
        additional_dependencies: ["ruff>=0.8"]
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: python
        additional_dependencies: ["ruff>=0.8"]
        types: [python]
        require_serial: true
