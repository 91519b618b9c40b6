#ifndef pqKineflowTraceTypeWidget_h
#define pqKineflowTraceTypeWidget_h

#include <pqIntVectorPropertyWidget.h>

// The tracer's Trace Type. Choosing one also proposes an emitter that suits it, until Apply.
class pqKineflowTraceTypeWidget : public pqIntVectorPropertyWidget {
  Q_OBJECT

public:
  pqKineflowTraceTypeWidget(vtkSMProxy *proxy, vtkSMProperty *property, QWidget *parent = nullptr);

private:
  void suitEmitter();

  bool HasLoweredCount = false;
};

#endif
