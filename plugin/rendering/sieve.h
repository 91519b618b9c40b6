/* Draws only those of many opaque spheres that may be seen. Compute shaders find them, at a small
   share of what it costs to draw the rest. It is plain C, so that it is tested on GPUs that have
   no ParaView. */
#ifndef KF_RENDERING_SIEVE_H
#define KF_RENDERING_SIEVE_H

#include <stddef.h>

/* The caller finds these in its own way. Each is a name without "gl", a result and parameters. */
#define KF_SIEVE_FUNCTIONS(X)                                                                      \
  X(BindBuffer, void, (unsigned, unsigned))                                                        \
  X(BindBufferBase, void, (unsigned, unsigned, unsigned))                                          \
  X(BufferData, void, (unsigned, ptrdiff_t, const void *, unsigned))                               \
  X(ClearBufferData, void, (unsigned, unsigned, unsigned, unsigned, const void *))                 \
  X(CreateShaderProgramv, unsigned, (unsigned, int, const char *const *))                          \
  X(DeleteBuffers, void, (int, const unsigned *))                                                  \
  X(DeleteProgram, void, (unsigned))                                                               \
  X(DispatchCompute, void, (unsigned, unsigned, unsigned))                                         \
  X(GenBuffers, void, (int, unsigned *))                                                           \
  X(GetIntegerv, void, (unsigned, int *))                                                          \
  X(GetProgramiv, void, (unsigned, unsigned, int *))                                               \
  X(MemoryBarrier, void, (unsigned))                                                               \
  X(MultiDrawElementsIndirect, void, (unsigned, unsigned, const void *, int, int))                 \
  X(UseProgram, void, (unsigned))

typedef struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define KF_DECLARE(name, result, parameters) result(*name) parameters;
  KF_SIEVE_FUNCTIONS(KF_DECLARE)
#undef KF_DECLARE
} kf_sieve_functions;

enum { KF_SIEVE_PASSES = 3, KF_SIEVE_BUFFERS = 5 };

/* Starts zeroed but for `gl`, and belongs to one context. */
typedef struct {
  kf_sieve_functions gl;
  bool is_open, can_run;
  unsigned programs[KF_SIEVE_PASSES], buffers[KF_SIEVE_BUFFERS];
  size_t bytes[KF_SIEVE_BUFFERS];
} kf_sieve;

typedef struct {
  float to_view[16], projection[16]; /* by columns */
  float bounds[6];                   /* of the centres */
  float radius;
  bool is_flat;     /* each has one depth, that of its nearest point */
  unsigned centres; /* a buffer, with three floats for each */
  int count;
} kf_spheres;

/* GLSL that declares `vec2 kfSpriteOf(vec3 centre, float radius, mat4 projection, float height)`:
   the radius to draw, which is never under a pixel, and the side in pixels of a square around it.
 */
extern const char *const kf_sprite_code;

/* Draws points in their order, with the present program and vertex array, whose element buffer it
   replaces. Gives false, having drawn nothing, if few would be hidden or OpenGL is before 4.3. */
bool kf_draw_through_sieve(kf_sieve *sieve, const kf_spheres *spheres);
void kf_sieve_release(kf_sieve *sieve);

#endif
