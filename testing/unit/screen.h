/* A screen in the headless context, and spheres on it that are lit more plainly than the plugin's.
 */
#ifndef KF_TESTING_SCREEN_H
#define KF_TESTING_SCREEN_H

#include "opengl.h"
#include "sieve.h"

#define GL(name, parameters) GL_CALL(void, name, parameters)

enum { GL_POINTS = 0 };

void open_screen(int width, int height);
/* As RGBA bytes. It waits for the picture, and then clears it. */
void take_pixels(int x, int y, int width, int height, unsigned char *pixels);

/* The vertex shader may call kfSpriteOf. */
void use_shaders(const char *vertex_code, const char *fragment_code);
void bind_floats(unsigned attribute, unsigned buffer, int components);

kf_sieve make_sieve();
/* Sets the camera and the bounds, for a cube around the origin with sides of 1. */
kf_spheres spheres_in_view(float distance, float near, bool is_parallel);
/* `shades` has a float for each sphere. */
void use_sphere_shaders(const kf_spheres *spheres, unsigned shades);

#endif
