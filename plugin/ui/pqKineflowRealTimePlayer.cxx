#include "pqKineflowRealTimePlayer.h"

#include <pqAnimationManager.h>
#include <pqAnimationScene.h>
#include <pqPVApplicationCore.h>
#include <pqUndoStack.h>

#include <cmath>

pqKineflowRealTimePlayer::pqKineflowRealTimePlayer(QObject *parent) : QObject(parent) {
  this->Ticks.setSingleShot(true);
  this->Ticks.setTimerType(Qt::PreciseTimer);
  connect(&this->Ticks, &QTimer::timeout, this, &pqKineflowRealTimePlayer::showNextFrame);
  if (pqAnimationManager *animation = pqPVApplicationCore::instance()->animationManager()) {
    connect(animation, &pqAnimationManager::activeSceneChanged, this,
            &pqKineflowRealTimePlayer::interrupted);
    connect(animation, SIGNAL(beginPlay(vtkObject *, unsigned long, void *, void *)), this,
            SIGNAL(interrupted()));
  }
}

void pqKineflowRealTimePlayer::setPlaying(bool playing) {
  this->Ticks.stop();
  this->Clock.invalidate();
  if (!playing)
    return;
  this->Clock.start();
  this->Ticks.start(0);
}

// It goes on from the scene's own time, so the user may scrub meanwhile.
void pqKineflowRealTimePlayer::showNextFrame() {
  pqAnimationScene *scene = pqPVApplicationCore::instance()->animationManager()->getActiveScene();
  if (!scene)
    return;
  const auto [start, end] = scene->getClockTimeRange();
  const double seconds = static_cast<double>(this->Clock.nsecsElapsed()) * 1e-9;
  this->Clock.start();
  const double elapsed =
      std::fmod(scene->getAnimationTime() - start + this->Speed * seconds, end - start);
  BEGIN_UNDO_EXCLUDE();
  if (end > start)
    scene->setAnimationTime(elapsed < 0 ? end + elapsed : start + elapsed);
  END_UNDO_EXCLUDE();
  // The pause lets the mouse move the camera between frames.
  if (this->Clock.isValid())
    this->Ticks.start(2);
}
