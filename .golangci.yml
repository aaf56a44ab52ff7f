version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, lll, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    lll: {line-length: 120, tab-width: 4}
  exclusions:
    presets: [std-error-handling] # Close, Remove and printing
    rules:
      # Some names are exported only so that our packages can call each other. They are deprecated for everyone else.
      - linters: [staticcheck]
        text: '^SA1019: \W*cpjudge/'
issues: {max-issues-per-linter: 0, max-same-issues: 0}
