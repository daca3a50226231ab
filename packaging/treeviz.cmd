@rem The treeviz command. -I keeps the packages and variables of the user's own Python out.
@"%~dp0python\python.exe" -I -m treeviz %*
