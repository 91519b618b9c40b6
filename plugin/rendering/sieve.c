/* The screen is cut into tiles, and blocks of four by four of them. The first pass finds a depth
   beyond which each tile is hidden, and the second the farthest of those in each block. The third
   lists the spheres that are not beyond it in every block that they reach. */
#include "sieve.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
  GL_POINTS = 0,
  GL_VIEWPORT = 0xBA2,
  GL_UNSIGNED_INT = 0x1405,
  GL_SHADER_STORAGE_AND_DRAWING_BARRIERS = 0x2042,
  GL_MAJOR_VERSION = 0x821B,
  GL_MINOR_VERSION = 0x821C,
  GL_R32UI = 0x8236,
  GL_ELEMENT_ARRAY_BUFFER = 0x8893,
  GL_DYNAMIC_DRAW = 0x88E8,
  GL_UNIFORM_BUFFER = 0x8A11,
  GL_LINK_STATUS = 0x8B82,
  GL_CURRENT_PROGRAM = 0x8B8D,
  GL_RED_INTEGER = 0x8D94,
  GL_DRAW_INDIRECT_BUFFER = 0x8F3F,
  GL_SHADER_STORAGE_BUFFER = 0x90D2,
  GL_MAX_SHADER_STORAGE_BLOCK_SIZE = 0x90DE,
  GL_COMPUTE_SHADER = 0x91B9
};

/* These are also their bindings, and the centres have the next. */
enum { SETTINGS, TILES, BLOCKS, SURVIVORS, COMMANDS };

enum { SPHERES_PER_GROUP = 256 * 32, COMMAND_BYTES = 20 };
/* A few layers survive in any case. */
enum { FEWEST_SPHERES = 50000, FEWEST_LAYERS = 8 };

/* Off the axis a sphere looks like an ellipse, which the square must cover. */
const char *const kf_sprite_code =
    "vec2 kfSpriteOf(vec3 centre, float radius, mat4 projection, float height) {\n"
    "  float pixel = 2.0 * (projection * vec4(centre, 1.0)).w / (height * projection[1][1]);\n"
    "  float drawn = max(radius, 0.75 * pixel), stretch = 1.0;\n"
    "  if (projection[2][3] != 0.0) {\n"
    "    float slant = max(abs(centre.x), abs(centre.y)) / centre.z;\n"
    "    stretch = -centre.z / max(-centre.z - drawn, 1e-3 * drawn) * sqrt(1.0 + slant * slant);\n"
    "  }\n"
    "  return vec2(drawn, 2.0 * drawn * stretch / pixel + 0.25);\n"
    "}\n";

/* As the shaders see them. */
typedef struct {
  float to_view[16], projection[16], size[2], radius, is_round;
  int32_t blocks[2], side, count;
} settings;

static const char *const COMMON_CODE =
    "layout(local_size_x = 256) in;\n"
    "layout(std140, binding = 0) uniform Settings {\n"
    "  mat4 toView, projection; vec2 size; float radius, isRound; ivec2 blocks; int side, count; "
    "};\n"
    "layout(std430, binding = 1) buffer Tiles { uint nearest[]; };\n"
    "layout(std430, binding = 2) buffer Blocks { uint farthest[]; };\n"
    "layout(std430, binding = 3) writeonly buffer Survivors { uint survivors[]; };\n"
    "layout(std430, binding = 4) writeonly buffer Commands { uint commands[]; };\n"
    "layout(std430, binding = 5) readonly buffer Centres { float centres[]; };\n"
    "vec4 centreOf(uint i) {\n"
    "  return toView * vec4(centres[3u * i], centres[3u * i + 1u], centres[3u * i + 2u], 1.0);\n"
    "}\n"
    "vec2 pixelAt(vec4 clip) { return (0.5 * clip.xy / clip.w + 0.5) * size; }\n"
    "int placeOf(ivec2 tile) { return 4 * blocks.x * tile.y + tile.x; }\n"
    "uint rankOf(float z) {\n" /* grows with the distance, whatever its sign */
    "  uint bits = floatBitsToUint(z);\n"
    "  return bits >= 0x80000000u ? bits : 0x7fffffffu - bits;\n"
    "}\n";

/* A sphere hides what is behind the disc through its centre. One that the clipping planes touch may
   not be drawn, and one that is hidden in its middle would add little. */
static const char *const COVER_CODE =
    "void cover(vec4 centre) {\n"
    "  vec4 clip = projection * centre, front = clip + radius * projection[2];\n"
    "  if (!(all(lessThan(abs(clip.xyz), 0.9999 * clip.www)) && front.z > -front.w)) return;\n"
    "  vec2 middle = pixelAt(clip) / float(side);\n"
    "  uint own = rankOf(centre.z);\n"
    "  if (own >= nearest[placeOf(ivec2(middle))]) return;\n"
    "  float pixels = max(0.5 * radius * projection[1][1] * size.y / clip.w, 0.75) - 0.04;\n"
    "  float reach = min(pixels / float(side), 8.0), corner = 0.5 - 0.5 / float(side);\n"
    "  ivec2 first = max(ivec2(middle - reach + 0.5), 0);\n"
    "  ivec2 last = min(ivec2(middle + reach - 0.5), 4 * blocks - 1);\n"
    "  for (int y = first.y; y <= last.y; y++) {\n"
    "    for (int x = first.x; x <= last.x; x++) {\n"
    "      vec2 gap = abs(vec2(x, y) + 0.5 - middle) + corner;\n"
    "      if (dot(gap, gap) < reach * reach) atomicMin(nearest[placeOf(ivec2(x, y))], own);\n"
    "    }\n"
    "  }\n"
    "}\n"
    "void main() {\n"
    "  uint first = 8192u * gl_WorkGroupID.x, end = min(first + 8192u, uint(count));\n"
    "  for (uint i = first + gl_LocalInvocationID.x; i < end; i += 256u) cover(centreOf(i));\n"
    "}\n";

static const char *const GATHER_CODE =
    "void main() {\n"
    "  int block = int(gl_GlobalInvocationID.x);\n"
    "  if (block >= blocks.x * blocks.y) return;\n"
    "  ivec2 first = 4 * ivec2(block % blocks.x, block / blocks.x);\n"
    "  uint rank = 0u;\n"
    "  for (int i = 0; i < 16; i++) rank = max(nearest[placeOf(first + ivec2(i % 4, i / 4))], "
    "rank);\n"
    "  farthest[block] = rank;\n"
    "}\n";

/* Each group has a list and a command of its own. So the order is kept, which decides between
   spheres at one depth. */
static const char *const LIST_CODE =
    "shared uint seen[256];\n"
    "bool mayBeSeen(vec4 centre) {\n"
    "  vec4 clip = projection * centre;\n"
    "  if (!(clip.w > 0.0)) return false;\n"
    "  vec2 sprite = kfSpriteOf(centre.xyz, radius, projection, size.y);\n"
    "  vec2 low = max(ceil(pixelAt(clip) - 0.5 * sprite.y - 0.5), 0.0);\n"
    "  vec2 high = min(floor(pixelAt(clip) + 0.5 * sprite.y - 0.5), size - 1.0);\n"
    "  if (!all(lessThanEqual(low, high))) return false;\n"
    "  ivec2 first = ivec2(low) / (4 * side), last = ivec2(high) / (4 * side);\n"
    "  if (any(greaterThan(last - first, ivec2(11)))) return true;\n"
    "  uint own = rankOf(centre.z + isRound * sprite.x);\n"
    "  for (int y = first.y; y <= last.y; y++)\n"
    "    for (int x = first.x; x <= last.x; x++)\n"
    "      if (farthest[y * blocks.x + x] >= own) return true;\n"
    "  return false;\n"
    "}\n"
    "void main() {\n"
    "  uint first = 8192u * gl_WorkGroupID.x, thread = gl_LocalInvocationID.x;\n"
    "  seen[thread] = 0u;\n"
    "  barrier();\n"
    "  for (uint i = thread; i < 8192u && first + i < uint(count); i += 256u)\n"
    "    if (mayBeSeen(centreOf(first + i))) atomicOr(seen[i / 32u], 1u << i % 32u);\n"
    "  barrier();\n"
    "  uint listed = 0u;\n"
    "  for (uint other = 0u; other < thread; other++) listed += uint(bitCount(seen[other]));\n"
    "  for (uint bits = seen[thread]; bits != 0u; bits &= bits - 1u)\n"
    "    survivors[first + listed++] = first + 32u * thread + uint(findLSB(bits));\n"
    "  if (thread < 255u) return;\n"
    "  uint command[5] = uint[](listed, 1u, first, 0u, 0u);\n"
    "  for (uint word = 0u; word < 5u; word++)\n"
    "    commands[5u * gl_WorkGroupID.x + word] = command[word];\n"
    "}\n";

static int integer_of(const kf_sieve *sieve, unsigned name) {
  int value = 0;
  sieve->gl.GetIntegerv(name, &value);
  return value;
}

static void open_sieve(kf_sieve *sieve) {
  const char *const passes[KF_SIEVE_PASSES] = {COVER_CODE, GATHER_CODE, LIST_CODE};
  sieve->is_open = true;
  sieve->can_run =
      10 * integer_of(sieve, GL_MAJOR_VERSION) + integer_of(sieve, GL_MINOR_VERSION) >= 43;
  if (!sieve->can_run)
    return;
  sieve->gl.GenBuffers(KF_SIEVE_BUFFERS, sieve->buffers);
  for (int pass = 0; pass < KF_SIEVE_PASSES; pass++) {
    const char *const code[] = {"#version 430\n", COMMON_CODE, kf_sprite_code, passes[pass]};
    int is_linked = 0;
    sieve->programs[pass] = sieve->gl.CreateShaderProgramv(GL_COMPUTE_SHADER, 4, code);
    sieve->gl.GetProgramiv(sieve->programs[pass], GL_LINK_STATUS, &is_linked);
    sieve->can_run &= is_linked != 0;
  }
}

static void transform(const float matrix[16], double point[4]) {
  double result[4] = {};
  for (int i = 0; i < 16; i++)
    result[i % 4] += matrix[i] * point[i / 4];
  memcpy(point, result, sizeof result);
}

/* Cuts the screen to suit the farthest sphere, and returns about how many layers the spheres make.
 */
static double plan_tiles(const kf_spheres *spheres, const int viewport[4], settings *plan) {
  double farthest = 0, low[2] = {1, 1}, high[2] = {-1, -1}, pixels = 1;
  for (int corner = 0; corner < 8; corner++) {
    double clip[4] = {spheres->bounds[corner % 2], spheres->bounds[2 + corner / 2 % 2],
                      spheres->bounds[4 + corner / 4], 1};
    transform(spheres->to_view, clip);
    transform(spheres->projection, clip);
    farthest = fmax(farthest, clip[3]);
    for (int axis = 0; axis < 2; axis++) {
      low[axis] = fmin(low[axis], clip[3] > 0 ? fmax(clip[axis] / clip[3], -1) : -1);
      high[axis] = fmax(high[axis], clip[3] > 0 ? fmin(clip[axis] / clip[3], 1) : 1);
    }
  }
  const double radius = spheres->radius * spheres->projection[5] * 0.5 * viewport[3] / farthest;
  plan->side = (int32_t)fmin(fmax(radius / 3, 1), 64);
  for (int axis = 0; axis < 2; axis++) {
    plan->size[axis] = (float)viewport[2 + axis];
    plan->blocks[axis] = (viewport[2 + axis] - 1) / (4 * plan->side) + 1;
    pixels *= fmax(high[axis] - low[axis], 0) * 0.5 * viewport[2 + axis];
  }
  return spheres->count * 3.14 * pow(fmax(radius, 0.75), 2) / pixels;
}

static void bind_storage(kf_sieve *sieve, unsigned binding, size_t bytes) {
  sieve->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, sieve->buffers[binding]);
  if (bytes != sieve->bytes[binding])
    sieve->gl.BufferData(GL_SHADER_STORAGE_BUFFER, (ptrdiff_t)bytes, nullptr, GL_DYNAMIC_DRAW);
  sieve->bytes[binding] = bytes;
}

static void sift(kf_sieve *sieve, const settings *plan, unsigned centres, unsigned groups) {
  const kf_sieve_functions *gl = &sieve->gl;
  const unsigned blocks = (unsigned)(plan->blocks[0] * plan->blocks[1]);
  const int drawing_program = integer_of(sieve, GL_CURRENT_PROGRAM);
  gl->BindBufferBase(GL_UNIFORM_BUFFER, SETTINGS, sieve->buffers[SETTINGS]);
  gl->BufferData(GL_UNIFORM_BUFFER, sizeof *plan, plan, GL_DYNAMIC_DRAW);
  bind_storage(sieve, SURVIVORS, sizeof(uint32_t) * SPHERES_PER_GROUP * groups);
  bind_storage(sieve, COMMANDS, (size_t)COMMAND_BYTES * groups);
  bind_storage(sieve, BLOCKS, sizeof(uint32_t) * blocks);
  bind_storage(sieve, TILES, 16 * sizeof(uint32_t) * blocks);
  gl->ClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT,
                      &(uint32_t){UINT32_MAX});
  gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, KF_SIEVE_BUFFERS, centres);
  for (int pass = 0; pass < KF_SIEVE_PASSES; pass++) {
    gl->UseProgram(sieve->programs[pass]);
    gl->DispatchCompute(pass == 1 ? blocks / 256 + 1 : groups, 1, 1);
    gl->MemoryBarrier(GL_SHADER_STORAGE_AND_DRAWING_BARRIERS);
  }
  gl->UseProgram((unsigned)drawing_program);
}

bool kf_draw_through_sieve(kf_sieve *sieve, const kf_spheres *spheres) {
  const kf_sieve_functions *gl = &sieve->gl;
  settings plan = {
      .radius = spheres->radius, .is_round = spheres->is_flat ? 0 : 1, .count = spheres->count};
  memcpy(plan.to_view, spheres->to_view, sizeof plan.to_view);
  memcpy(plan.projection, spheres->projection, sizeof plan.projection);
  int viewport[4];
  gl->GetIntegerv(GL_VIEWPORT, viewport);
  if (spheres->count < FEWEST_SPHERES || plan_tiles(spheres, viewport, &plan) < FEWEST_LAYERS)
    return false;
  if (!sieve->is_open)
    open_sieve(sieve);
  if (!sieve->can_run || spheres->count > integer_of(sieve, GL_MAX_SHADER_STORAGE_BLOCK_SIZE) / 12)
    return false;
  const int groups = (spheres->count - 1) / SPHERES_PER_GROUP + 1;
  sift(sieve, &plan, spheres->centres, (unsigned)groups);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, sieve->buffers[SURVIVORS]);
  gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, sieve->buffers[COMMANDS]);
  gl->MultiDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, nullptr, groups, 0);
  gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
  return true;
}

void kf_sieve_release(kf_sieve *sieve) {
  if (sieve->buffers[0]) {
    sieve->gl.DeleteBuffers(KF_SIEVE_BUFFERS, sieve->buffers);
    for (int pass = 0; pass < KF_SIEVE_PASSES; pass++)
      sieve->gl.DeleteProgram(sieve->programs[pass]);
  }
  *sieve = (kf_sieve){.gl = sieve->gl};
}
