#include "stacks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float grey = 0.3f;
static const double least_gap = 3e-5;

Rig *open_stacks_rig(void)
{
    Rig *rig = rig_open((RigDesc){.width = STACKS_SIDE, .height = STACKS_SIDE});
    memcpy(rig->background, RGBA(grey, grey, grey, 1), sizeof rig->background);
    return rig;
}

StackedLayer *stack_up(Stack *stack, Random *random, float distance)
{
    StackedLayer *layer = &stack->layers[stack->count++];
    *layer = (StackedLayer){.distance = distance};
    for (int i = 0; i < 3; i++)
        layer->tint[i] = powf(random_between(random, 0, 1), 2);
    layer->tint[3] = random_between(random, 0.05f, 0.95f);
    return layer;
}

/* Fills `logs` with logarithms of distances, in two or three clusters that are split likewise. */
static void scatter(Random *random, double *logs, int count, double from, double width)
{
    if (count == 1) {
        *logs = from + width * random_between(random, 0, 1);
        return;
    }
    int clusters = count > 2 && random_below(random, 2) ? 3 : 2, sizes[] = {1, 1, 1};
    for (int i = clusters; i < count; i++)
        sizes[random_below(random, clusters)]++;
    for (int i = 0; i < clusters; logs += sizes[i++]) {
        double inner = width / expf(random_between(random, logf(3), logf(50)));
        double start = from + (width - inner) * random_between(random, 0, 1);
        scatter(random, logs, sizes[i], start, inner);
    }
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static Stack clustered_stack(Random *random, int count)
{
    double logs[MOST_STACKED];
    for (bool apart = false; !apart;) {
        double from = random_between(random, -1, 1);
        scatter(random, logs, count, from, random_between(random, 1, 4));
        qsort(logs, count, sizeof *logs, ascending);
        apart = true;
        for (int i = 1; i < count; i++)
            apart = apart && logs[i] - logs[i - 1] >= least_gap;
    }
    Stack stack = {0};
    for (int i = 0; i < count; i++)
        stack_up(&stack, random, (float)exp(logs[i]));
    return stack;
}

void fill_with_clusters(Stack *stacks, Random *random, int least_layers, int most_layers)
{
    for (int i = 0; i < STACKS; i++)
        stacks[i] = clustered_stack(random, least_layers + i % (most_layers - least_layers + 1));
}

static Quad quad_over_pixel(const Camera *camera, int pixel, const StackedLayer *layer)
{
    float half_view = camera->ortho_height > 0 ? camera->ortho_height / 2
                                               : layer->distance * (float)tangent_of_half_fov;
    float half = half_view / STACKS_SIDE;
    int column = pixel % STACKS_SIDE, row = pixel / STACKS_SIDE;
    Quad quad = {.centre = {(float)(2 * column + 1) * half - half_view,
                            (float)(2 * row + 1) * half - half_view, -layer->distance},
                 .u = {half, 0, 0},
                 .v = {0, half, 0}};
    memcpy(quad.tint, layer->tint, sizeof quad.tint);
    return quad;
}

static const float *draw_stacks(Rig *rig, const Stack *stacks)
{
    static Thing things[STACKS * MOST_STACKED];
    static oit_draw draws[STACKS * MOST_STACKED];
    int count = 0;
    for (int pixel = 0; pixel < STACKS; pixel++) {
        for (int i = 0; i < stacks[pixel].count; i++, count++) {
            const StackedLayer *layer = &stacks[pixel].layers[i];
            things[count] =
                (Thing){rig_pane(rig, PANE_ALPHA), quad_over_pixel(&rig->camera, pixel, layer)};
            draws[count] = (oit_draw){.order = layer->order};
        }
    }
    rig->draws = draws;
    const float *picture = rig_draw(rig, OIT_SLICED, things, count);
    rig->draws = NULL;
    return picture;
}

const StackError *stack_errors(Rig *rig, const Stack *stacks)
{
    const float *picture = draw_stacks(rig, stacks);
    StackError *errors = keep(calloc(STACKS, sizeof *errors));
    for (int pixel = 0; pixel < STACKS; pixel++) {
        for (int channel = 0; channel < 3; channel++) {
            double right = grey, drawn = picture[4 * pixel + channel];
            for (int i = stacks[pixel].count - 1; i >= 0; i--) {
                const float *tint = stacks[pixel].layers[i].tint;
                right += tint[3] * (tint[channel] - right);
            }
            errors[pixel].channels[channel] =
                isfinite(drawn) ? srgb_steps(drawn) - srgb_steps(right) : 255;
        }
    }
    return errors;
}

double steps_off(const StackError *error, const StackError *base)
{
    double steps = 0;
    for (int i = 0; i < 3; i++)
        steps = fmax(steps, fabs(error->channels[i] - (base ? base->channels[i] : 0)));
    return steps;
}

int count_over(const StackError *errors, const StackError *bases, double steps)
{
    int count = 0;
    for (int i = 0; i < STACKS; i++)
        count += steps_off(&errors[i], bases ? &bases[i] : NULL) > steps;
    return count;
}
