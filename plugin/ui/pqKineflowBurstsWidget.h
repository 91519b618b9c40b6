#ifndef pqKineflowBurstsWidget_h
#define pqKineflowBurstsWidget_h

#include <pqPropertyWidget.h>

// The tracer's Release Here Now button. It acts at once, without Apply.
class pqKineflowBurstsWidget : public pqPropertyWidget {
  Q_OBJECT

public:
  pqKineflowBurstsWidget(vtkSMProxy *proxy, vtkSMProperty *property, QWidget *parent = nullptr);

private Q_SLOTS:
  void refresh();

private: // NOLINT(readability-redundant-access-specifiers): ends the slots
  class QPushButton *Release, *Clear;
};

#endif
