#ifndef pqKineflowRealTimePlayer_h
#define pqKineflowRealTimePlayer_h

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

// Moves the animation's time with the clock, however long a frame takes, and loops at the end.
class pqKineflowRealTimePlayer : public QObject {
  Q_OBJECT

public:
  explicit pqKineflowRealTimePlayer(QObject *parent);

  void setPlaying(bool playing);
  void setSpeed(double timePerSecond) { this->Speed = timePerSecond; }

Q_SIGNALS:
  void interrupted();

private:
  void showNextFrame();

  QTimer Ticks;
  QElapsedTimer Clock;
  double Speed = 1;
};

#endif
