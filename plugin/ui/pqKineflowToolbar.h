#ifndef pqKineflowToolbar_h
#define pqKineflowToolbar_h

#include <QToolBar>

class pqKineflowToolbar : public QToolBar {
  Q_OBJECT

public:
  explicit pqKineflowToolbar(QWidget *parent = nullptr);

protected:
  void showEvent(QShowEvent *event) override;

private Q_SLOTS:
  void findRoom();

private: // NOLINT(readability-redundant-access-specifiers): ends the slots
  QAction *addButton(const char *name, const QString &icon, const QString &text,
                     const QString &tip);
  void addRealTimePlayer();
};

#endif
