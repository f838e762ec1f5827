/* A small renderer, the same before and after. */
#ifndef EXAMPLE_RENDERER_H
#define EXAMPLE_RENDERER_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <SDL.h>
#include <stdbool.h>

enum { WIDTH = 640, HEIGHT = 360, PANES = 3 };

/* The attachments of `scene_framebuffer`. */
enum { COLOR, VELOCITY, GLOW, ATTACHMENTS };

extern GLuint scene_framebuffer;
extern const float projection[16];

/* Opens the window, and loads the shaders from the working folder. Binds `scene_framebuffer`. */
bool renderer_start(void);

void renderer_draw_pane(int index);

/* Draws until the window closes; or, with a path, draws one frame and saves it. `draw_panes` is
 * called after the opaque things, with their program in use and blending set up. */
bool renderer_run(void (*draw_panes)(void), const char *screenshot);

#endif
