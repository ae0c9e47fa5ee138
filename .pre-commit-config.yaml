repos:
  - repo: local
    hooks:
      - id: format
        name: ruff format
        entry: uv run ruff format
        language: system
        types: [python]
      - id: lint
        name: ruff check
        entry: uv run ruff check --fix
        language: system
        types: [python]
