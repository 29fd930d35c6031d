# Builds and tries every platform's addons, and packs them as one tarball. A version tag also
# publishes it; a run by hand only leaves it as an artifact.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # `npm ci` compiles the runtime and copies it to prebuilds/. The golden models then try it.
  BUILD_RUNTIME: npm ci && npx vitest run test/addon/runtime.test.ts test/model/golden.test.ts

jobs:
  prebuild:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    strategy:
      fail-fast: false
      matrix:
        # `trainer` is set where PyPI has a torch wheel. The containers have glibc 2.28, which is
        # the oldest that Node 20 and those wheels run on.
        include:
          - platform: linux-x64-glibc
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
            trainer: true
          - platform: linux-arm64-glibc
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
            trainer: true
          - { platform: linux-x64-musl, runner: ubuntu-24.04, musl: true }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, musl: true }
          - { platform: darwin-arm64, runner: macos-15, trainer: true }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2022, trainer: true }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - if: matrix.container
        run: echo /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - name: Runtime
        if: ${{ !matrix.musl }}
        run: sh -c "$BUILD_RUNTIME"
      # Actions cannot run inside Alpine on Arm, so only the build goes there.
      - name: Runtime, in Alpine
        if: matrix.musl
        run: |
          docker run --rm --volume "$PWD:/outscope" --workdir /outscope node:20-alpine \
            sh -c "apk add --no-cache g++ make python3 && $BUILD_RUNTIME"
      - name: Trainer
        if: matrix.trainer
        run: |
          node dist/scripts/prebuild.js trainer
          npx vitest run test/addon/trainer.test.ts test/parity/fused.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: prebuilds-${{ matrix.platform }}
          path: prebuilds
          if-no-files-found: error

  pack:
    needs: prebuild
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci --ignore-scripts && npm run build:lib
      - uses: actions/download-artifact@v4
        with:
          pattern: prebuilds-*
          path: prebuilds
          merge-multiple: true
      # These two would replace the Linux prebuilds with ones for this runner's newer glibc.
      - run: npm pkg delete scripts.prepare scripts.prepack && npm pack
      - run: OUTSCOPE_TEST_TARBALL=$(realpath outscope-*.tgz) npm run test:install -- tarball
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: outscope-*.tgz

  publish:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-24.04
    environment: npm
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          name: tarball
      # The tarball is named by its version, so a tag that disagrees with it publishes nothing.
      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish "./outscope-${GITHUB_REF_NAME#v}.tgz"
