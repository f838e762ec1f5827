#include "draw/ranks.h"

#include <stdlib.h>

/* A tree of boxes. Each node knows the highest rank below it, so a search passes over most. */
typedef struct Node Node;
struct Node {
    Box box;
    int highest; /* UNRANKED until one of its contenders has a rank */
    Node *parent, *children[2];
};

enum { UNRANKED = -1 };

typedef struct Leaf {
    Node node;
    const Contender *contender;
    float place; /* along the axis that is being split */
} Leaf;

static int compare_places(const void *left, const void *right)
{
    float a = (*(Leaf *const *)left)->place, b = (*(Leaf *const *)right)->place;
    return (a > b) - (a < b);
}

static int compare_orders(const void *left, const void *right)
{
    int a = ((const Contender *)left)->order, b = ((const Contender *)right)->order;
    return (a > b) - (a < b);
}

static int widest_axis(Leaf *const *leaves, int count)
{
    Box centres = box_empty();
    for (int i = 0; i < count; i++)
        centres = box_with(centres, box_centre(leaves[i]->node.box));
    vec3s size = glms_vec3_sub(centres.high, centres.low);
    int wider = size.y > size.x ? 1 : 0;
    return size.z > size.raw[wider] ? 2 : wider;
}

static Node *build_tree(Arena *arena, Leaf **leaves, int count)
{
    if (count == 1)
        return &leaves[0]->node;
    int axis = widest_axis(leaves, count), half = count / 2;
    for (int i = 0; i < count; i++)
        leaves[i]->place = box_centre(leaves[i]->node.box).raw[axis];
    qsort((void *)leaves, (size_t)count, sizeof(Leaf *), compare_places);
    Node *first = build_tree(arena, leaves, half);
    Node *second = build_tree(arena, leaves + half, count - half);
    Node *node = first->parent = second->parent = ARENA_NEW(arena, Node);
    *node = (Node){.box = box_with(box_with(first->box, second->box.low), second->box.high),
                   .highest = UNRANKED,
                   .children = {first, second}};
    return node;
}

/* The highest rank that touches the box, or `known` if none is above that. */
static int highest_touching(const Node *node, Box box, int known)
{
    if (node->highest <= known || !boxes_overlap(node->box, box))
        return known;
    if (!node->children[0])
        return node->highest;
    int first = node->children[1]->highest > node->children[0]->highest;
    known = highest_touching(node->children[first], box, known);
    return highest_touching(node->children[!first], box, known);
}

static void set_rank(Leaf *leaf, int rank)
{
    *leaf->contender->rank = rank;
    for (Node *node = &leaf->node; node && node->highest < rank; node = node->parent)
        node->highest = rank;
}

void rank_contenders(Arena *arena, Contender *contenders, int count)
{
    if (count == 0)
        return;
    qsort(contenders, (size_t)count, sizeof *contenders, compare_orders);
    Leaf *leaves = ARENA_ARRAY(arena, Leaf, count), **by_place = ARENA_ARRAY(arena, Leaf *, count);
    for (int i = 0; i < count; i++) {
        leaves[i] = (Leaf){{.box = contenders[i].box, .highest = UNRANKED}, &contenders[i], 0};
        by_place[i] = &leaves[i];
    }
    const Node *root = build_tree(arena, by_place, count);
    for (int start = 0, end = 0; start < count; start = end) {
        int below = UNRANKED;
        for (; end < count && contenders[end].order == contenders[start].order; end++)
            below = highest_touching(root, contenders[end].box, below);
        for (int i = start; i < end; i++)
            set_rank(&leaves[i], below + 1 < MOST_RANKS ? below + 1 : MOST_RANKS - 1);
    }
}
