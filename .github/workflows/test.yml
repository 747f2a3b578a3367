name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/run.yml
    with:
      name: test
      command: scripts/build && scripts/test
