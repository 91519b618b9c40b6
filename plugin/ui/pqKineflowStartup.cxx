#include "pqKineflowStartup.h"

#include "pqKineflowWorkflows.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqOutputPort.h>
#include <pqServerManagerModel.h>

#include <QHelpEngine>

namespace {

void addHelp() {
  pqApplicationCore *core = pqApplicationCore::instance();
  core->helpEngine()->setProperty("readOnly", false); // Qt 6's default, which 5.13 leaves on
  core->helpEngine()->setupData();
  core->registerDocumentation(":/Kineflow/Kineflow.qch");
}

// Apply leaves the hidden first port selected, for which the colour and display controls are off.
void selectShownPlayback() {
  pqActiveObjects &active = pqActiveObjects::instance();
  pqOutputPort *playback = pqKineflowWorkflows::playbackOf(active.activePort());
  if (playback && !active.activeRepresentation() &&
      playback->getRepresentation(active.activeView()))
    active.setActivePort(playback);
}

} // namespace

void pqKineflowStartup::startup() {
  addHelp();
  connect(pqApplicationCore::instance()->getServerManagerModel(),
          &pqServerManagerModel::representationAdded, this, selectShownPlayback,
          Qt::QueuedConnection);
}
