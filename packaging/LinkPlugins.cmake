# The folder "plugins" beside its programs is the one place where ParaView looks unasked.
set(searched "${CPACK_TEMPORARY_DIRECTORY}/usr/bin/plugins")
set(installed "${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_KINEFLOW_PLUGINS}")
file(MAKE_DIRECTORY "${searched}")
foreach(plugin IN ITEMS Kineflow KineflowGui)
  file(CREATE_LINK "${installed}/${plugin}/${plugin}.so" "${searched}/${plugin}.so" SYMBOLIC)
endforeach()
