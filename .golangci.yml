version: "2"
linters:
  # On top of the standard set.
  enable: [errorlint, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    revive:
      rules:
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: superfluous-else
        - name: var-naming
  exclusions:
    rules:
      # Methods that implement Gazelle's interfaces are documented there.
      - path: gazelle/
        text: "exported method"
      # Kubernetes' generators find these functions by name.
      - source: "^func (Convert|SetDefaults)_"
        text: "var-naming"
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
