#include "oracle.h"

#include <math.h>
#include <stdlib.h>

const double tangent_of_half_fov = 0.41421356237309503;

typedef struct Hit {
    double distance;
    const Quad *quad;
} Hit;

static double volume(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Solves eye + distance * ray = centre + s * u + t * v by Cramer's rule. NaN for a miss. */
static double cast(const Camera *camera, const Quad *quad, double x, double y)
{
    double spread = camera->ortho_height > 0 ? 0 : tangent_of_half_fov;
    double ray[3] = {x * spread, y * spread, -1};
    double eye[3] = {x * camera->ortho_height / 2, y * camera->ortho_height / 2, 0};
    double u[3], v[3], offset[3];
    for (int i = 0; i < 3; i++) {
        u[i] = quad->u[i];
        v[i] = quad->v[i];
        offset[i] = quad->centre[i] - eye[i];
    }
    double whole = volume(ray, u, v);
    if (!(fabs(volume(ray, offset, v)) <= fabs(whole) &&
          fabs(volume(ray, u, offset)) <= fabs(whole)))
        return NAN;
    return volume(offset, u, v) / whole;
}

static int farthest_first(const void *first, const void *second)
{
    double a = ((const Hit *)first)->distance, b = ((const Hit *)second)->distance;
    return (a < b) - (a > b);
}

static int cast_all(const Scene *scene, double x, double y, Hit hits[MOST_QUADS])
{
    int count = 0;
    for (int i = 0; i < scene->count; i++) {
        double distance = cast(&scene->camera, &scene->quads[i], x, y);
        if (distance > scene->camera.near_plane && distance < scene->camera.far_plane)
            hits[count++] = (Hit){distance, &scene->quads[i]};
    }
    qsort(hits, count, sizeof *hits, farthest_first);
    return count;
}

double oracle_least_gap(const Scene *scene, double x, double y)
{
    Hit hits[MOST_QUADS];
    double least = INFINITY;
    for (int i = cast_all(scene, x, y, hits) - 1; i > 0; i--)
        least = fmin(least, hits[i - 1].distance / hits[i].distance - 1);
    return least;
}

bool oracle_color(const Scene *scene, double x, double y, double color[3])
{
    Hit hits[MOST_QUADS];
    int count = cast_all(scene, x, y, hits);
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = scene->background[channel];
        for (int i = 0; i < count; i++) {
            const Quad *quad = hits[i].quad;
            if (quad->kind == PANE_MULTIPLY) {
                color[channel] *= quad->tint[channel];
                continue;
            }
            double alpha = quad->kind == PANE_OPAQUE ? 1 : quad->tint[3];
            color[channel] *= quad->kind == PANE_ADDITIVE ? 1 : 1 - alpha;
            color[channel] += quad->tint[channel] * (quad->kind == PANE_PREMULTIPLIED ? 1 : alpha);
        }
    }
    return count > 0;
}

double srgb_steps(double linear)
{
    double value = fmin(fmax(linear, 0), 1);
    return 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

/* Rasterisers snap corners, so a pixel that an edge or a crossing nearly touches may go either way.
 */
static bool is_steady(const Scene *scene, double x, double y, double reach, const double color[3])
{
    for (int corner = 0; corner < 4; corner++) {
        double beside[3];
        oracle_color(scene, x + (corner & 1 ? reach : -reach), y + (corner & 2 ? reach : -reach),
                     beside);
        if (beside[0] != color[0] || beside[1] != color[1] || beside[2] != color[2])
            return false;
    }
    return true;
}

PictureError oracle_error(const Scene *scene, const float *picture, int width, int height)
{
    PictureError error = {0};
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++, picture += 4) {
            double x = (2.0 * column + 1 - width) / height, y = (2.0 * row + 1 - height) / height;
            double color[3];
            if (!oracle_color(scene, x, y, color) || !is_steady(scene, x, y, 0.2 / height, color))
                continue;
            for (int i = 0; i < 3; i++) {
                double off = isfinite(picture[i])
                                 ? fabs(srgb_steps(picture[i]) - srgb_steps(color[i]))
                                 : 255;
                error.rmse += off * off;
                error.worst = fmax(error.worst, off);
            }
            error.pixels++;
        }
    }
    error.rmse = error.pixels ? sqrt(error.rmse / (3 * error.pixels)) : NAN;
    return error;
}

/* The mean over points of a pixel, which are given from its centre. False if no quad is there. */
static bool mean_color(const Scene *scene, double x, double y, double pixel_size,
                       const double (*points)[2], int count, double mean[3])
{
    bool hit = false;
    mean[0] = mean[1] = mean[2] = 0;
    for (int i = 0; i < count; i++) {
        double color[3];
        hit |= oracle_color(scene, x + pixel_size * points[i][0], y + pixel_size * points[i][1],
                            color);
        for (int channel = 0; channel < 3; channel++)
            mean[channel] += color[channel] / count;
    }
    return hit;
}

static double squared_steps(const double first[3], const double second[3])
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += pow(srgb_steps(first[i]) - srgb_steps(second[i]), 2) / 3;
    return sum;
}

EdgeError oracle_edge_error(const Scene *scene, const float *picture, int width, int height)
{
    enum { MANY = 34, STRIDE = 21 }; /* Fibonacci numbers, which spread the points evenly */
    static const double four[4][2] = {
        {-0.125, -0.375}, {0.375, -0.125}, {-0.375, 0.125}, {0.125, 0.375}};
    double many[MANY][2], own = 0, perfect = 0, inside = 0;
    int inside_count = 0;
    for (int i = 0; i < MANY; i++) {
        many[i][0] = (i + 0.5) / MANY - 0.5;
        many[i][1] = (i * STRIDE % MANY + 0.5) / MANY - 0.5;
    }
    for (int i = 0; i < width * height; i++, picture += 4) {
        int column = i % width, row = i / width;
        double x = (2.0 * column + 1 - width) / height, y = (2.0 * row + 1 - height) / height;
        double filtered[3], sorted[3], drawn[3] = {picture[0], picture[1], picture[2]};
        if (!mean_color(scene, x, y, 2.0 / height, (const double(*)[2])many, MANY, filtered))
            continue;
        mean_color(scene, x, y, 2.0 / height, four, 4, sorted);
        own += squared_steps(drawn, filtered);
        perfect += squared_steps(sorted, filtered);
        if (squared_steps(sorted, filtered) < 1e-9) {
            inside += squared_steps(drawn, filtered);
            inside_count++;
        }
    }
    return (EdgeError){sqrt(own / perfect), sqrt(inside / inside_count)};
}
