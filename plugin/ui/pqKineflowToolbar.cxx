#include "pqKineflowToolbar.h"

#include "pqKineflowRealTimePlayer.h"
#include "pqKineflowWorkflows.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqLineEdit.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqProgressManager.h>

#include <QAction>
#include <QDoubleValidator>
#include <QMainWindow>
#include <QTimer>

namespace {

// A playback model is no input for filters, so its frames stand in for it.
pqOutputPort *activePort() {
  pqOutputPort *port = pqActiveObjects::instance().activePort();
  return pqKineflowWorkflows::playbackOf(port) ? port->getSource()->getOutputPort(0) : port;
}

vtkSMProxy *activeProxy() {
  pqPipelineSource *source = pqActiveObjects::instance().activeSource();
  return source ? source->getProxy() : nullptr;
}

} // namespace

pqKineflowToolbar::pqKineflowToolbar(QWidget *parent) : QToolBar(tr("Kineflow"), parent) {
  using namespace pqKineflowWorkflows;
  this->setObjectName("KineflowToolbar");
  QAction *tracing = this->addButton("Trace", "trace", tr("Trace Particles"),
                                     tr("Trace particles through the selected flow"));
  QAction *releasing =
      this->addButton("Release", "release", tr("Release Here Now"),
                      tr("Release particles from the selected tracer's emitter now"));
  QAction *reducing =
      this->addButton("Reduce", "reduce", tr("Reduce and Play"),
                      tr("Reduce the selected series to key frames and show it for playback"));
  this->addRealTimePlayer();
  connect(tracing, &QAction::triggered, [] { trace(activePort()); });
  connect(releasing, &QAction::triggered, [] { releaseNow(activeProxy()); });
  connect(reducing, &QAction::triggered, [] { reduceAndPlay(activePort()); });
  const auto enable = [=] {
    tracing->setEnabled(accepts("KineflowParticleTracer", activePort()));
    releasing->setEnabled(canRelease(activeProxy()));
    reducing->setEnabled(accepts("KineflowKeyFrameReducer", activePort()));
  };
  connect(&pqActiveObjects::instance(), &pqActiveObjects::portChanged, this, enable);
  connect(&pqActiveObjects::instance(), &pqActiveObjects::dataUpdated, this, enable,
          Qt::QueuedConnection);
  enable();
}

void pqKineflowToolbar::showEvent(QShowEvent *event) {
  this->QToolBar::showEvent(event);
  QTimer::singleShot(0, this, SLOT(findRoom()));
}

// ParaView's first layout puts a plugin's toolbar in its fullest row. The last one has room.
void pqKineflowToolbar::findRoom() {
  auto *window = qobject_cast<QMainWindow *>(this->parentWidget());
  if (window && !this->isFloating() && window->toolBarArea(this) == Qt::TopToolBarArea &&
      this->width() < this->sizeHint().width())
    window->addToolBar(this);
}

QAction *pqKineflowToolbar::addButton(const char *name, const QString &icon, const QString &text,
                                      const QString &tip) {
  QAction *action = this->addAction(QIcon(":/Kineflow/" + icon + ".svg"), text);
  action->setToolTip(tip);
  this->widgetForAction(action)->setObjectName(name);
  // ParaView ignores clicks on other widgets while its animation plays.
  pqApplicationCore::instance()->getProgressManager()->addNonBlockableObject(
      this->widgetForAction(action));
  return action;
}

void pqKineflowToolbar::addRealTimePlayer() {
  auto *player = new pqKineflowRealTimePlayer(this);
  QAction *playing = this->addButton("RealTime", "real_time", tr("Play in Real Time"),
                                     tr("Play in real time, at the speed beside this"));
  playing->setCheckable(true);
  auto *speed = new pqLineEdit("1", this);
  speed->setObjectName("Speed");
  speed->setToolTip(tr("The data's time that passes in one second"));
  speed->setValidator(new QDoubleValidator(speed));
  speed->setMaximumWidth(speed->fontMetrics().horizontalAdvance("0.0000000"));
  this->addWidget(speed);
  connect(playing, &QAction::toggled, player, &pqKineflowRealTimePlayer::setPlaying);
  connect(player, &pqKineflowRealTimePlayer::interrupted, playing,
          [playing] { playing->setChecked(false); });
  connect(speed, &QLineEdit::textChanged, player,
          [player, speed] { player->setSpeed(speed->locale().toDouble(speed->text())); });
}
