name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 180
    env:
      LLVM_UNIFORMITY_CACHE: /var/cache/llvm-uniformity
    steps:
      - name: Install what the actions and the scripts start from
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git python3 zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ${{ env.LLVM_UNIFORMITY_CACHE }}
          key: build-${{ hashFiles('patches/*/*.patch', 'scripts/cmake/*', 'scripts/uniform/build/builder.py') }}
          restore-keys: build-
      - run: scripts/build
      - run: scripts/test
