# Qt loads these as plugins, so dpkg cannot find them: the icons need SVG, and the help SQLite.
if(paraview_version VERSION_LESS 5.13)
  set(qt_plugin_packages "libqt5svg5, libqt5sql5-sqlite")
else()
  set(qt_plugin_packages "qt6-svg-plugins, libqt6sql6-sqlite")
endif()
