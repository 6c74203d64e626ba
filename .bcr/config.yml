# Both modules are published from the one archive.
moduleRoots:
  - "."
  - "rules/swagger"
