/* EGL is loaded by name, so that a compute machine needs no headers to build the tests. */
#include "opengl.h"

#include "harness.h"

#include <dlfcn.h>

enum {
  EGL_NONE = 0x3038,
  EGL_OPENGL_API = 0x30A2,
  EGL_PLATFORM_DEVICE = 0x313F,
  GL_BUFFER_SIZE = 0x8764,
  GL_STATIC_DRAW = 0x88E4
};

static void *(*find_function)(const char *);

/* Mesa 25 and later lose a little memory of their own. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
[[gnu::visibility("default")]] const char *__lsan_default_suppressions() {
  return "leak:libgallium\nleak:libEGL_mesa";
}

/* On the first device, which is the NVIDIA one where that driver is installed. */
static void open_context() {
  if (find_function)
    return;
  void *library = dlopen("libEGL.so.1", RTLD_NOW);
  if (!library)
    fail_test(__FILE__, __LINE__, "%s", dlerror());
  *(void **)&find_function = dlsym(library, "eglGetProcAddress");
  CHECK(find_function);
  const int none[] = {EGL_NONE};
  void *device = nullptr;
  int count = 0;
  CHECK(GL_CALL(unsigned, eglQueryDevicesEXT, (int, void **, int *))(1, &device, &count) && count);
  void *display = GL_CALL(void *, eglGetPlatformDisplayEXT,
                          (unsigned, void *, const int *))(EGL_PLATFORM_DEVICE, device, none);
  CHECK(GL_CALL(unsigned, eglInitialize, (void *, int *, int *))(display, nullptr, nullptr));
  CHECK(GL_CALL(unsigned, eglBindAPI, (unsigned))(EGL_OPENGL_API));
  void *context = GL_CALL(void *, eglCreateContext,
                          (void *, void *, void *, const int *))(display, nullptr, nullptr, none);
  CHECK(context);
  CHECK(GL_CALL(unsigned, eglMakeCurrent, (void *, void *, void *, void *))(display, nullptr,
                                                                            nullptr, context));
}

void *find_gl_function(const char *name) {
  open_context();
  void *found = find_function(name);
  if (!found)
    fail_test(__FILE__, __LINE__, "EGL has no %s", name);
  return found;
}

unsigned make_gl_buffer(size_t bytes) {
  unsigned buffer = 0;
  GL_CALL(void, glCreateBuffers, (int, unsigned *))(1, &buffer);
  GL_CALL(void, glNamedBufferData, (unsigned, size_t, void *, unsigned))
  (buffer, bytes, nullptr, GL_STATIC_DRAW);
  CHECK_EQUAL(bytes_of_gl_buffer(buffer), bytes);
  return buffer;
}

void delete_gl_buffer(unsigned buffer) {
  GL_CALL(void, glDeleteBuffers, (int, unsigned *))(1, &buffer);
}

size_t bytes_of_gl_buffer(unsigned buffer) {
  int bytes = 0;
  GL_CALL(void, glGetNamedBufferParameteriv, (unsigned, unsigned, int *))
  (buffer, GL_BUFFER_SIZE, &bytes);
  return (size_t)bytes;
}

void write_gl_buffer(unsigned buffer, const void *content) {
  GL_CALL(void, glNamedBufferSubData, (unsigned, size_t, size_t, const void *))
  (buffer, 0, bytes_of_gl_buffer(buffer), content);
}

void read_gl_buffer(unsigned buffer, void *content) {
  GL_CALL(void, glGetNamedBufferSubData, (unsigned, size_t, size_t, void *))
  (buffer, 0, bytes_of_gl_buffer(buffer), content);
}
