paraview_plugin_add_toolbar(CLASS_NAME pqKineflowToolbar INTERFACES interfaces SOURCES sources)
paraview_plugin_add_auto_start(CLASS_NAME pqKineflowStartup
  INTERFACES startup_interfaces SOURCES startup_sources)
list(APPEND interfaces ${startup_interfaces})
list(APPEND sources ${startup_sources})
set(widgets Bursts Summary TraceType)
set(types kineflow_bursts kineflow_summary kineflow_trace_type)
foreach(widget type IN ZIP_LISTS widgets types)
  paraview_plugin_add_property_widget(KIND WIDGET TYPE "${type}" CLASS_NAME pqKineflow${widget}Widget
    INTERFACES widget_interfaces SOURCES widget_sources)
  list(APPEND interfaces ${widget_interfaces})
  list(APPEND sources ${widget_sources} pqKineflow${widget}Widget.cxx pqKineflow${widget}Widget.h)
endforeach()

# The pages of the help browser, from the proxies' XML.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(help "${CMAKE_CURRENT_BINARY_DIR}/help")
file(GLOB_RECURSE help_sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/xml/*.xml" "${PROJECT_SOURCE_DIR}/xml/*.py")
add_custom_command(OUTPUT "${help}/index.html"
  COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/xml/write_help.py" "${help}"
  DEPENDS ${help_sources} VERBATIM)
paraview_client_generate_help(NAME Kineflow TARGET KineflowHelp OUTPUT_PATH help_file
  NAMESPACE plugin_kineflow FOLDER plugin_kineflow # after "paraview": the first is the home page
  OUTPUT_DIR "${help}" PATTERNS *.html DEPENDS "${help}/index.html"
  RESOURCE_FILE "${help}/help.qrc" RESOURCE_PREFIX Kineflow)

paraview_add_plugin(KineflowGui
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  UI_INTERFACES ${interfaces}
  UI_RESOURCES icons/icons.qrc "${help}/help.qrc"
  SOURCES ${sources} pqKineflowRealTimePlayer.cxx pqKineflowRealTimePlayer.h pqKineflowStartup.cxx
    pqKineflowStartup.h pqKineflowToolbar.cxx pqKineflowToolbar.h pqKineflowWorkflows.cxx)
add_dependencies(KineflowGui KineflowHelp)
target_link_libraries(KineflowGui PRIVATE ParaView::pqApplicationComponents ParaView::RemotingViews
  Qt::Help)
target_link_options(KineflowGui PRIVATE -Wl,--no-undefined)
