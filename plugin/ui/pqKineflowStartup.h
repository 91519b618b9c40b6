#ifndef pqKineflowStartup_h
#define pqKineflowStartup_h

#include <QObject>

// Fits Kineflow into ParaView when the plugin is loaded: its help, and what Apply selects.
class pqKineflowStartup : public QObject {
  Q_OBJECT

public:
  using QObject::QObject;

  void startup();
  void shutdown() {}
};

#endif
