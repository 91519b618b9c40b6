/* Recognises a mesh that is one cell thick along an axis, as solvers make for 2D cases. */
#ifndef KF_TRACE_LAYER_H
#define KF_TRACE_LAYER_H

/* For each axis, the largest share of the mesh's thickness that a cell leaves free. It is 1 if a
   cell lies off the middle. Starts as zeros; that of several pieces is the largest of theirs. */
typedef struct {
  double gaps[3];
} kf_layer;

/* All bounds are x min, x max, y min and so on. Only solid cells are to be added. */
void kf_layer_add(kf_layer *layer, const double bounds[6], const double cell_bounds[6]);

/* Collapses the bounds to the layer's middle plane. A mesh that is no layer keeps them. So does a
   slab of even thickness, if only wedges are asked for. */
void kf_flatten_to_layer(const kf_layer *layer, bool only_wedges, double bounds[6]);

#endif
