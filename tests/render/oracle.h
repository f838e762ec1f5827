/* The right picture of flat quads, found by casting rays and sorting each pixel's layers.
 * It uses no GL and none of the product's code. */
#ifndef TEST_ORACLE_H
#define TEST_ORACLE_H

#include <stdbool.h>

typedef enum PaneKind {
    PANE_ALPHA,
    PANE_PREMULTIPLIED,
    PANE_ADDITIVE,
    PANE_OPAQUE,
    PANE_MULTIPLY,
    PANE_KINDS
} PaneKind;

typedef struct Quad {
    float centre[3], u[3], v[3]; /* u and v are half edges */
    float tint[4];
    PaneKind kind;
} Quad;

/* At the origin, looking down -Z. */
typedef struct Camera {
    float near_plane, far_plane;
    float ortho_height; /* 0: perspective, 45 degrees high */
    bool reversed, infinite, zero_to_one;
} Camera;

enum { MOST_QUADS = 1024 };

typedef struct Scene {
    Camera camera;
    float background[3];
    int count;
    Quad quads[MOST_QUADS];
} Scene;

/* In 8-bit sRGB steps, over the pixels that hold a quad and that no edge passes near. */
typedef struct PictureError {
    double rmse, worst;
    int pixels;
} PictureError;

/* `picture` is RGBA, bottom row first. */
PictureError oracle_error(const Scene *scene, const float *picture, int width, int height);

/* For a picture with four samples. Both are measured from the fully filtered picture. */
typedef struct EdgeError {
    double ratio;  /* its RMSE over that of a perfectly sorted picture with four samples */
    double inside; /* its RMSE away from all outlines, where seams between facets would show */
} EdgeError;

EdgeError oracle_edge_error(const Scene *scene, const float *picture, int width, int height);

/* The linear colour at a point of the image plane, whose height runs from -1 to 1.
 * False if no quad is there. */
bool oracle_color(const Scene *scene, double x, double y, double color[3]);

/* Between the two closest quads at such a point, as a share of their distance. */
double oracle_least_gap(const Scene *scene, double x, double y);

double srgb_steps(double linear);

extern const double tangent_of_half_fov;

#endif
