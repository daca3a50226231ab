; Installs for one user, so it needs no administrator. windows.py defines APP, OUTPUT and VERSION.
Target amd64-unicode
Name "treeviz"
OutFile "${OUTPUT}"
Icon "${APP}/treeviz.ico"
UninstallIcon "${APP}/treeviz.ico"
RequestExecutionLevel user
SetCompressor /SOLID zlib

; The folder cannot be chosen, so that removing it never takes a user's files along.
!define FOLDER "$LOCALAPPDATA\Programs\treeviz"
!define PYTHON "${FOLDER}\python"
; -I keeps the packages and variables of the user's own Python out.
!define START '-I "${PYTHON}\start.py"'
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\treeviz"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; A running program cannot be deleted, and half of it would stay behind.
!macro RemovePython
    ClearErrors
    Delete "${PYTHON}\pythonw.exe"
    IfErrors 0 +3
        MessageBox MB_ICONSTOP "treeviz is running. Close it, and try again." /SD IDOK
        Abort
    RMDir /r "${PYTHON}"
!macroend

Section
    !insertmacro RemovePython
    SetOutPath "${PYTHON}"
    File /r "${APP}/*"
    WriteUninstaller "${FOLDER}\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; the shortcut starts there
    CreateShortcut "$SMPROGRAMS\treeviz.lnk" "${PYTHON}\pythonw.exe" '${START}' "${PYTHON}\treeviz.ico"

    WriteRegStr HKCU "${CLASSES}\.treeviz" "" "treeviz.document"
    WriteRegStr HKCU "${CLASSES}\treeviz.document" "" "treeviz document"
    WriteRegStr HKCU "${CLASSES}\treeviz.document\DefaultIcon" "" "${PYTHON}\treeviz.ico"
    WriteRegStr HKCU "${CLASSES}\treeviz.document\shell\open\command" "" '"${PYTHON}\pythonw.exe" ${START} "%1"'
    System::Call "${ASSOCIATIONS_CHANGED}"

    WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "treeviz"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "${PYTHON}\treeviz.ico"
    WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"${FOLDER}\uninstall.exe"'
SectionEnd

Section Uninstall
    !insertmacro RemovePython
    Delete "${FOLDER}\uninstall.exe"
    RMDir "${FOLDER}"
    Delete "$SMPROGRAMS\treeviz.lnk"
    DeleteRegKey HKCU "${CLASSES}\.treeviz"
    DeleteRegKey HKCU "${CLASSES}\treeviz.document"
    DeleteRegKey HKCU "${UNINSTALL}"
    System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
