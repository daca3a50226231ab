"""Files that ship with treeviz; `treeviz.assets` reads them."""
