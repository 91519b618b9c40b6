paraview_plugin_add_toolbar(CLASS_NAME pqKineflowToolbar INTERFACES interfaces SOURCES sources)
foreach(widget IN ITEMS Bursts Summary)
  string(TOLOWER "kineflow_${widget}" type)
  paraview_plugin_add_property_widget(KIND WIDGET TYPE "${type}" CLASS_NAME pqKineflow${widget}Widget
    INTERFACES widget_interfaces SOURCES widget_sources)
  list(APPEND interfaces ${widget_interfaces})
  list(APPEND sources ${widget_sources} pqKineflow${widget}Widget.cxx pqKineflow${widget}Widget.h)
endforeach()

paraview_add_plugin(KineflowGui
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  UI_INTERFACES ${interfaces}
  UI_RESOURCES icons/icons.qrc
  SOURCES ${sources} pqKineflowRealTimePlayer.cxx pqKineflowRealTimePlayer.h pqKineflowToolbar.cxx
    pqKineflowToolbar.h pqKineflowWorkflows.cxx)
target_link_libraries(KineflowGui PRIVATE ParaView::pqApplicationComponents ParaView::RemotingViews)
target_link_options(KineflowGui PRIVATE -Wl,--no-undefined)
