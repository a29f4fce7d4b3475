; Installs for one user, with no administrator. windows.py gives the values in capitals.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "FreeCell Lens"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define APP "$INSTDIR\program\Scripts\freecell-lens-app.exe"
!define ICON "$INSTDIR\program\icon.ico"
!define OLDEST_BUILD 17763 ; Windows 10 version 1809, which Qt asks for.

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"
!finalize '${SIGN} "%1"' = 0
!uninstfinalize '${SIGN} "%1"' = 0

!define MUI_ICON "${PROGRAM}/icon.ico"
!define MUI_UNICON "${PROGRAM}/icon.ico"
!define MUI_WELCOMEPAGE_TITLE "Install ${NAME}"
!define MUI_WELCOMEPAGE_TEXT "Live hints over any FreeCell game, analysis of screenshots, and \
  reviews of your games.$\r$\n$\r$\nIt is installed for you alone, and never uses the internet. \
  An earlier version is replaced, and your saved games stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. It opens in your browser."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Open it now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your saved games, settings and decks \
  stay in $LOCALAPPDATA\freecell-lens."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Ends the app, which has no window to close. Windows lets nobody write to a library in use.
!macro RemoveProgram
  StrCpy $1 "$INSTDIR\program\python3.dll"
  ${If} ${FileExists} $1
    nsExec::Exec /TIMEOUT=20000 '"$INSTDIR\program\Scripts\freecell-lens.exe" app --quit'
    Pop $0
    StrCpy $2 0
    ${Do}
      ClearErrors
      FileOpen $0 $1 a
      ${IfNot} ${Errors}
        FileClose $0
        ${Break}
      ${EndIf}
      Sleep 250
      IntOp $2 $2 + 1
      ${If} $2 > 40
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is still running. Quit its live \
          hints, then press Retry." /SD IDCANCEL IDRETRY +2
        Abort "Nothing was changed."
      ${EndIf}
    ${Loop}
  ${EndIf}
  RMDir /r "$INSTDIR\program"
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} ${OLDEST_BUILD}
    MessageBox MB_ICONSTOP "${NAME} needs Windows 10, from late 2018, or Windows 11." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR\program"
  File /r "${PROGRAM}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath $PROFILE ; Where the shortcuts start, so that no process holds the program's folder.
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${APP}" "" "${ICON}" 0 SW_SHOWNORMAL "" \
    "Live hints over any FreeCell game"
  ; A terminal of its own, as a careless edit of the user's PATH can ruin it.
  CreateShortcut "$SMPROGRAMS\${NAME} command line.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR\program\Scripts;%PATH%" && freecell-lens --help'

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${SIZE_KB}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$SMPROGRAMS\${NAME} command line.lnk"
  Delete "$DESKTOP\${NAME}.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
