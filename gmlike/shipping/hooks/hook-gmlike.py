"""PyInstaller reads these variables when a program imports gmlike."""

from gmlike.shipping.hooks import data_files, library_modules

datas = data_files()
hiddenimports = library_modules()
