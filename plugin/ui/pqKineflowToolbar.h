#ifndef pqKineflowToolbar_h
#define pqKineflowToolbar_h

#include <QToolBar>

class pqKineflowToolbar : public QToolBar {
  Q_OBJECT

public:
  explicit pqKineflowToolbar(QWidget *parent = nullptr);

private:
  QAction *addButton(const char *name, const QString &icon, const QString &text,
                     const QString &tip);
  void addRealTimePlayer();
};

#endif
