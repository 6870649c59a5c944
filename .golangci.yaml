version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    errcheck:
      # Output goes through a bufio.Writer, whose first error Flush returns.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocritic:
      disabled-checks: [badCond, mapKey]
    misspell:
      # Names that are spelt this way.
      ignore-rules: [inital, timout, mosquitto]
  exclusions:
    rules:
      # Methods that satisfy a documented interface need no comment of their own.
      - linters: [revive]
        text: "exported: exported method"
      # The tables of cases are written in the few words of ruletest.
      - linters: [revive]
        path: (^|/)rules/(.*_test\.go|internal/ruletest/)
        text: "^(dot-imports|exported):"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
