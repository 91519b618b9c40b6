#include "screen.h"

#include "harness.h"

enum {
  GL_DEPTH_TEST = 0xB71,
  GL_UNSIGNED_BYTE = 0x1401,
  GL_FLOAT = 0x1406,
  GL_RGBA = 0x1908,
  GL_COLOR_AND_DEPTH_BITS = 0x4100,
  GL_RGBA8 = 0x8058,
  GL_DEPTH_COMPONENT24 = 0x81A6,
  GL_PROGRAM_POINT_SIZE = 0x8642,
  GL_ARRAY_BUFFER = 0x8892,
  GL_FRAGMENT_SHADER = 0x8B30,
  GL_VERTEX_SHADER = 0x8B31,
  GL_COLOR_ATTACHMENT0 = 0x8CE0,
  GL_DEPTH_ATTACHMENT = 0x8D00,
  GL_FRAMEBUFFER = 0x8D40,
  GL_RENDERBUFFER = 0x8D41
};

static float screen_size[2];

void open_screen(int width, int height) {
  GL_CALL(unsigned, glGetError, ())(); /* that an earlier test has provoked */
  screen_size[0] = (float)width;
  screen_size[1] = (float)height;
  unsigned screen, layers[2], vertex_array;
  GL(glCreateFramebuffers, (int, unsigned *))(1, &screen);
  GL(glCreateRenderbuffers, (int, unsigned *))(2, layers);
  for (int i = 0; i < 2; i++) {
    GL(glNamedRenderbufferStorage, (unsigned, unsigned, int, int))(
        layers[i], i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
    GL(glNamedFramebufferRenderbuffer, (unsigned, unsigned, unsigned, unsigned))(
        screen, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, layers[i]);
  }
  GL(glBindFramebuffer, (unsigned, unsigned))(GL_FRAMEBUFFER, screen);
  GL(glCreateVertexArrays, (int, unsigned *))(1, &vertex_array);
  GL(glBindVertexArray, (unsigned))(vertex_array);
  GL(glViewport, (int, int, int, int))(0, 0, width, height);
  GL(glEnable, (unsigned))(GL_DEPTH_TEST);
  GL(glEnable, (unsigned))(GL_PROGRAM_POINT_SIZE);
  GL(glEnable, (unsigned))(0x8861); /* GL_POINT_SPRITE, which a compatibility context needs */
  GL(glClear, (unsigned))(GL_COLOR_AND_DEPTH_BITS);
}

void take_pixels(int x, int y, int width, int height, unsigned char *pixels) {
  GL(glReadPixels, (int, int, int, int, unsigned, unsigned, void *))(x, y, width, height, GL_RGBA,
                                                                     GL_UNSIGNED_BYTE, pixels);
  GL(glClear, (unsigned))(GL_COLOR_AND_DEPTH_BITS);
}

void use_shaders(const char *vertex_code, const char *fragment_code) {
  const unsigned program = GL_CALL(unsigned, glCreateProgram, ())();
  for (int i = 0; i < 2; i++) {
    const char *const code[] = {"#version 450\n", kf_sprite_code, i ? fragment_code : vertex_code};
    const unsigned shader =
        GL_CALL(unsigned, glCreateShader, (unsigned))(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    GL(glShaderSource, (unsigned, int, const char *const *, const int *))(shader, 3, code, nullptr);
    GL(glCompileShader, (unsigned))(shader);
    GL(glAttachShader, (unsigned, unsigned))(program, shader);
  }
  GL(glLinkProgram, (unsigned))(program);
  GL(glUseProgram, (unsigned))(program);
  CHECK_EQUAL(GL_CALL(unsigned, glGetError, ())(), 0);
}

void bind_floats(unsigned attribute, unsigned buffer, int components) {
  GL(glBindBuffer, (unsigned, unsigned))(GL_ARRAY_BUFFER, buffer);
  GL(glVertexAttribPointer, (unsigned, int, unsigned, unsigned char, int, void *))(
      attribute, components, GL_FLOAT, 0, 0, nullptr);
  GL(glEnableVertexAttribArray, (unsigned))(attribute);
}

kf_sieve make_sieve() {
#define FIND(name, result, parameters) GL_CALL(result, gl##name, parameters),
  return (kf_sieve){.gl = {KF_SIEVE_FUNCTIONS(FIND)}};
}

kf_spheres spheres_in_view(float distance, float near, bool is_parallel) {
  const float far = distance + 1, focal = is_parallel ? 1.5F : 3, depth = near - far;
  kf_spheres spheres = {.to_view = {[0] = 1, [5] = 1, [10] = 1, [14] = -distance, [15] = 1},
                        .projection = {[0] = focal * screen_size[1] / screen_size[0], [5] = focal},
                        .bounds = {-0.5F, 0.5F, -0.5F, 0.5F, -0.5F, 0.5F}};
  spheres.projection[10] = (is_parallel ? 2 : far + near) / depth;
  spheres.projection[11] = is_parallel ? 0 : -1;
  spheres.projection[14] = (is_parallel ? far + near : 2 * far * near) / depth;
  spheres.projection[15] = is_parallel ? 1 : 0;
  return spheres;
}

#define SPHERE_UNIFORMS                                                                            \
  "layout(location = 0) uniform mat4 toView; layout(location = 1) uniform mat4 projection;\n"      \
  "layout(location = 2) uniform vec3 sizeAndRadius;\n"

static const char *const PLACE_SPHERE = SPHERE_UNIFORMS
    "layout(location = 0) in vec3 place; layout(location = 1) in float value;\n"
    "flat out vec4 sphere; flat out float shade;\n"
    "void main() {\n"
    "  vec4 centre = toView * vec4(place, 1), front = projection * (centre + vec4(0, 0, "
    "sizeAndRadius.z, 0));\n"
    "  vec2 sprite = kfSpriteOf(centre.xyz, sizeAndRadius.z, projection, sizeAndRadius.y);\n"
    "  gl_Position = projection * centre;\n"
    "  gl_Position.z = front.z / front.w * gl_Position.w;\n"
    "  gl_PointSize = sprite.y; sphere = vec4(centre.xyz, sprite.x); shade = 0.5 + value;\n"
    "}";

#define MEET_SPHERE                                                                                \
  SPHERE_UNIFORMS                                                                                  \
  "flat in vec4 sphere; flat in float shade; out vec4 color;\n"                                    \
  "void main() {\n"                                                                                \
  "  vec2 at = (2 * gl_FragCoord.xy / sizeAndRadius.xy - 1) / vec2(projection[0][0], "             \
  "projection[1][1]);\n"                                                                           \
  "  vec3 off = vec3(at * projection[3][3], 0) - sphere.xyz;\n"                                    \
  "  vec3 ray = normalize(vec3(-at * projection[2][3], -1));\n"                                    \
  "  vec3 miss = (off - dot(off, ray) * ray) / sphere.w;\n"                                        \
  "  if (dot(miss, miss) > 1) discard;\n"                                                          \
  "  vec3 normal = miss - sqrt(1 - dot(miss, miss)) * ray;\n"                                      \
  "  color = vec4(shade, 0.5 + 0.5 * normal.xy, 1);\n"

void use_sphere_shaders(const kf_spheres *spheres, unsigned shades) {
  use_shaders(PLACE_SPHERE,
              spheres->is_flat ? MEET_SPHERE "}"
                               : MEET_SPHERE
                  "  vec4 clip = projection * vec4(sphere.xyz + sphere.w * normal, 1);\n"
                  "  gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;\n}");
  for (int i = 0; i < 2; i++)
    GL(glUniformMatrix4fv, (int, int, unsigned char, const float *))(
        i, 1, 0, i ? spheres->projection : spheres->to_view);
  GL(glUniform3f, (int, float, float, float))(2, screen_size[0], screen_size[1], spheres->radius);
  bind_floats(0, spheres->centres, 3);
  bind_floats(1, shades, 1);
}
