; Installs for one user, so it needs no administrator. Takes -DVERSION, -DFILES (a folder) and -DOUT.
Unicode true
Name "Viewscreen"
OutFile "${OUT}"
Icon "viewscreen.ico"
InstallDir "$LOCALAPPDATA\Programs\Viewscreen"
RequestExecutionLevel user
SetCompressor lzma
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Viewscreen"
!define GAME "Software\Classes\Viewscreen.Game"

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Viewscreen.lnk" "$INSTDIR\viewscreen.exe"
  WriteRegStr HKCU "Software\Classes\.viewscreen" "" "Viewscreen.Game"
  WriteRegStr HKCU "${GAME}" "" "Viewscreen game"
  WriteRegStr HKCU "${GAME}\DefaultIcon" "" "$INSTDIR\viewscreen.exe,0"
  WriteRegStr HKCU "${GAME}\shell\open\command" "" '"$INSTDIR\viewscreen.exe" "%1"'
  WriteRegStr HKCU "${LISTING}" "DisplayName" "Viewscreen"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\viewscreen.exe,0"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

; Games and settings are elsewhere, and stay.
Section Uninstall
  DeleteRegKey HKCU "Software\Classes\.viewscreen"
  DeleteRegKey HKCU "${GAME}"
  DeleteRegKey HKCU "${LISTING}"
  Delete "$SMPROGRAMS\Viewscreen.lnk"
  Delete "$INSTDIR\viewscreen.exe"
  Delete "$INSTDIR\uninstall.exe"
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\LICENSE-*"
  RMDir /r "$INSTDIR\docs"
  RMDir "$INSTDIR"
SectionEnd
