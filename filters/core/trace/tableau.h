#ifndef KF_TRACE_TABLEAU_H
#define KF_TRACE_TABLEAU_H

#include "kernels/leg.h"
#include "trace/options.h"

kf_tableau kf_tableau_of(kf_integrator integrator);

#endif
