# The tools of the tests and the lint checks that Debian 12 lacks, or has too old.
channels: [conda-forge]
dependencies:
  - python=3.12
  - gymnasium=1.2
  - kubernetes-helm=4
  - mypy=1.20
  - numpy=2
  - pip
  - pytest=9
  - ruff=0.16
  - scikit-build-core=1
  - websockets=17
