/* OpenGL buffers in a headless EGL context, which is made on first use. */
#ifndef KF_TESTING_OPENGL_H
#define KF_TESTING_OPENGL_H

#include <stddef.h>

void *find_gl_function(const char *name);

#define GL_CALL(result, name, parameters)                                                          \
  ((result(*) parameters)find_gl_function(#name)) /* NOLINT(bugprone-macro-parentheses) */

unsigned make_gl_buffer(size_t bytes);
void delete_gl_buffer(unsigned buffer);
size_t bytes_of_gl_buffer(unsigned buffer); /* 0 if there is no such buffer */
void write_gl_buffer(unsigned buffer, const void *content);
void read_gl_buffer(unsigned buffer, void *content);

#endif
