# Builds every wheel and bundle for a tag, and drafts a release of them.
# docs/develop/shipping.md lists the secrets that turn signing on.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    name: Wheels, the Windows installer and the Debian package
    runs-on: ubuntu-24.04
    env:
      CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes nsis osslsigncode libegl1
      - name: Prepare signing
        if: env.CERTIFICATE != ''
        env:
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/windows.p12"
          printf %s "$PASSWORD" >"$RUNNER_TEMP/windows.password"
          echo "FREECELL_LENS_SIGN=$PWD/shipping/sign-windows.sh $RUNNER_TEMP" >>"$GITHUB_ENV"
      - run: uv run python -m shipping windows-x64 windows-arm64 linux-x64 linux-arm64
      - uses: actions/upload-artifact@v4
        with: { name: linux, path: dist/ }

  macos:
    strategy:
      matrix:
        include:
          - { target: macos-arm64, runner: macos-15 }
          - { target: macos-x64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    env:
      CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
      APP: dist/FreeCell Lens.app
      IMAGE: dist/freecell-lens-${{ matrix.target }}.dmg
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - name: Prepare signing
        env:
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          # Without a lasting identity, macOS forgets Screen Recording at each update.
          how="--sign -"
          if [ -n "$CERTIFICATE" ]; then
            keychain=$RUNNER_TEMP/signing.keychain-db
            base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/macos.p12"
            security create-keychain -p "$PASSWORD" "$keychain"
            security set-keychain-settings -t 3600 "$keychain"
            security unlock-keychain -p "$PASSWORD" "$keychain"
            security import "$RUNNER_TEMP/macos.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
            security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain"
            security list-keychains -d user -s "$keychain"
            how="--sign 'Developer ID Application' --timestamp --options runtime"
            how+=" --entitlements shipping/entitlements.plist"
          fi
          echo "FREECELL_LENS_SIGN=codesign --force $how" >>"$GITHUB_ENV"
      - run: uv run python -m shipping ${{ matrix.target }}
      - name: Try it, and pack it
        run: |
          "$APP/Contents/Resources/program/bin/freecell-lens" analyze fixtures/pictures/kpat-end.png
          mkdir image && mv "$APP" image/ && ln -s /Applications image/
          hdiutil create -volname "FreeCell Lens" -srcfolder image -format ULMO "$IMAGE"
      - name: Notarise
        if: env.CERTIFICATE != ''
        env:
          ACCOUNT: ${{ secrets.APPLE_ID }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          xcrun notarytool submit "$IMAGE" --apple-id "$ACCOUNT" --team-id "$TEAM" --password "$PASSWORD" --wait
          xcrun stapler staple "$IMAGE"
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.target }}", path: dist/ }

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
