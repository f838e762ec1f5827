/* The flow of control: paths part at branches, and join again as selections between their cells. */
#include "classify/alpha/tracer.h"

#include <string.h>

enum { MOST_TURNS = 64, UNROLLING_STEPS = 30000, MOST_DEPTH = 200, HOPEFUL_ROUNDS = 3 };

static void run_blocks(Tracer *tracer, int first, int end);

static long work_done(const Tracer *tracer)
{
    return tracer->steps + tracer->graph->nodes.count;
}

static bool has_stopped(Tracer *tracer)
{
    tracer->trace->gave_up |= work_done(tracer) > tracer->step_limit || tracer->depth > MOST_DEPTH;
    return tracer->trace->gave_up;
}

/* With half of the steps gone, calls and loops are no longer followed. What `main` does after
 * them, such as setting alpha to 1, still is. */
static bool is_hurried(const Tracer *tracer)
{
    return work_done(tracer) > tracer->step_limit / 2 || tracer->depth > MOST_DEPTH / 2;
}

static Path *copy_path(Tracer *tracer, const Path *original, NodeId guard)
{
    Path *path = tracer->spares;
    if (path) {
        tracer->spares = path->next_spare;
    } else {
        path = ARENA_NEW(tracer->graph->arena, Path);
        path->cells = ARENA_ARRAY(tracer->graph->arena, NodeId, (size_t)tracer->most_cells + 1);
        tracer->steps += tracer->most_cells / 16;
    }
    path->guard = guard;
    if (original)
        memcpy(path->cells, original->cells, (size_t)tracer->top * sizeof(NodeId));
    tracer->steps += tracer->top / 64;
    return path;
}

static void drop_path(Tracer *tracer, Path *path)
{
    if (path) {
        path->next_spare = tracer->spares;
        tracer->spares = path;
    }
}

static Path *take(Path **place)
{
    Path *path = *place;
    *place = NULL;
    return path;
}

static void join(Tracer *tracer, Path **place, Path *path)
{
    Path *other = *place;
    if (!path || !other) {
        *place = path ? path : other;
        return;
    }
    Graph *graph = tracer->graph;
    NodeId guard = NODE_TRUE, condition = graph_fork_of(graph, other->guard, path->guard, &guard);
    if (condition == NODE_UNDEFINED) {
        condition = other->guard;
        guard = graph_or(graph, other->guard, path->guard);
    }
    other->guard = guard;
    for (int i = 0; i < tracer->top; i++) {
        if (other->cells[i] == path->cells[i])
            continue;
        tracer->steps++;
        /* Most are the temporaries of one side, which nothing reads again. */
        bool defined = other->cells[i] != NODE_UNDEFINED && path->cells[i] != NODE_UNDEFINED;
        other->cells[i] = defined || i < tracer->global_cells
                              ? graph_select(graph, condition, other->cells[i], path->cells[i])
                              : NODE_UNDEFINED;
    }
    drop_path(tracer, path);
}

static void store_phis(Tracer *tracer, uint32_t from, uint32_t to)
{
    for (Instruction at = next_of(tracer->module->ids[to].instruction);
         opcode_of(at) == SpvOpPhi || opcode_of(at) == SpvOpLine; at = next_of(at)) {
        for (int i = 3; opcode_of(at) == SpvOpPhi && i + 1 < length_of(at); i += 2) {
            Pointer home = home_of(tracer, at[2]);
            if (at[i + 1] == from)
                store_value(tracer, &home, at[i]);
        }
    }
}

/* Sends on those fragments of the current path that meet `condition`. */
static void jump(Tracer *tracer, uint32_t from, uint32_t to, NodeId condition)
{
    Path *current = tracer->path;
    NodeId guard = graph_and(tracer->graph, current->guard, condition);
    if (guard == NODE_FALSE || has_stopped(tracer))
        return;
    tracer->path = copy_path(tracer, current, guard);
    store_phis(tracer, from, to);
    join(tracer, &tracer->waiting[tracer->module->ids[to].block], tracer->path);
    tracer->path = current;
}

static void run_switch(Tracer *tracer, uint32_t label, Instruction instruction)
{
    Graph *graph = tracer->graph;
    NodeId selector = cell_of(tracer, instruction[1], 0), unmatched = NODE_TRUE;
    bool is_signed = module_scalar(tracer->module, tracer->module->ids[instruction[1]].type)[3];
    for (int i = 3; i + 1 < length_of(instruction); i += 2) {
        float value = is_signed ? (float)(int32_t)instruction[i] : (float)instruction[i];
        NodeId matches =
            value > -0x1p24f && value < 0x1p24f
                ? graph_binary(graph, OPERATION_EQUAL, selector, graph_constant(graph, value))
                : graph_leaf(graph, OPERATION_UNKNOWN, range_boolean(true, true),
                             "a large integer");
        jump(tracer, label, instruction[i + 1], graph_and(graph, unmatched, matches));
        unmatched = graph_and(graph, unmatched, graph_not(graph, matches));
        tracer->steps += 4;
    }
    jump(tracer, label, instruction[2], unmatched);
}

static void note_discard(Tracer *tracer)
{
    tracer->trace->discards = true;
    tracer->discards++;
    note_line(tracer, &tracer->trace->discard_lines);
}

static void run_terminator(Tracer *tracer, uint32_t label, Instruction instruction)
{
    SpvOp opcode = opcode_of(instruction);
    if (opcode == SpvOpBranch) {
        jump(tracer, label, instruction[1], NODE_TRUE);
    } else if (opcode == SpvOpBranchConditional) {
        NodeId condition = cell_of(tracer, instruction[1], 0);
        jump(tracer, label, instruction[2], condition);
        jump(tracer, label, instruction[3], graph_not(tracer->graph, condition));
    } else if (opcode == SpvOpSwitch) {
        run_switch(tracer, label, instruction);
    } else if (is_discard(opcode)) {
        note_discard(tracer);
    } else {
        Pointer result = home_of(tracer, tracer->function);
        if (opcode == SpvOpReturnValue)
            store_value(tracer, &result, instruction[1]);
        tracer->escapes++;
        join(tracer, &tracer->returned, take(&tracer->path));
    }
    drop_path(tracer, take(&tracer->path));
}

/* glslang names a function with its parameters: "shade(vf3;". */
static void note_function(Tracer *tracer, uint32_t function)
{
    if (tracer->bindings[function].is_entered)
        return;
    tracer->bindings[function].is_entered = true;
    Arena *arena = tracer->graph->arena;
    const char *name = tracer->module->ids[function].name;
    ARRAY_PUSH(arena, tracer->trace->functions, string_copy(arena, name, strcspn(name, "(")));
}

/* Leaves in `tracer->path` the fragments that return, if any do. */
static void run_function(Tracer *tracer, uint32_t function, uint32_t result)
{
    Tracer caller = *tracer;
    NodeId guard = tracer->path->guard;
    const Definition *definition = &tracer->module->ids[function];
    note_function(tracer, function);
    tracer->function = function;
    tracer->returned = NULL;
    tracer->frame = tracer->top;
    tracer->top += tracer->bindings[function].frame_size;
    tracer->steps += tracer->bindings[function].frame_size / 16;
    for (int i = tracer->frame; i < tracer->top; i++)
        tracer->path->cells[i] = NODE_UNDEFINED;
    tracer->waiting[definition->block] = take(&tracer->path);
    run_blocks(tracer, definition->block, definition->block + definition->block_count);
    tracer->path = tracer->returned;
    Pointer home = home_of(tracer, function);
    if (tracer->path && result)
        load_value(tracer, result, &home);
    if (tracer->path && tracer->discards == caller.discards)
        tracer->path->guard = guard;
    tracer->function = caller.function;
    tracer->returned = caller.returned;
    tracer->frame = caller.frame;
    tracer->top = caller.top;
    tracer->escapes = caller.escapes;
}

static void skip_call(Tracer *tracer, Instruction call)
{
    const Module *module = tracer->module;
    NodeId *cells = cells_of(tracer, call[2]);
    for (int i = 0; cells && i < size_of(tracer, call[2]); i++)
        cells[i] = graph_provisional(tracer->graph, "a call that is not followed");
    tracer->trace->skipped_calls = true;
    for (int i = 4; i < length_of(call); i++)
        if (module_is_pointer(module, module->ids[call[i]].type))
            forget_variable(tracer, &tracer->bindings[call[i]].pointer);
    memset(tracer->path->cells, 0, (size_t)tracer->global_cells * sizeof(NodeId));
    tracer->steps += tracer->global_cells / 64;
    if (module->helpers_discard)
        note_discard(tracer);
}

/* Lighting functions give a vec3, or fill a struct. */
static bool seldom_gives_alpha(const Tracer *tracer, Instruction call)
{
    SpvOp type = opcode_of(tracer->module->ids[call[1]].instruction);
    return size_of(tracer, call[2]) == 3 || (type == SpvOpTypeVoid && length_of(call) > 4);
}

static void run_call(Tracer *tracer, Instruction call)
{
    const Module *module = tracer->module;
    bool glances = tracer->look == LOOK_GLANCING && !module->helpers_discard &&
                   seldom_gives_alpha(tracer, call);
    if (glances || is_hurried(tracer) || module->ids[call[3]].block_count == 0) {
        skip_call(tracer, call);
        return;
    }
    int argument = 4;
    for (Instruction at = module->ids[call[3]].instruction; opcode_of(at) != SpvOpLabel;
         at = next_of(at)) {
        if (opcode_of(at) != SpvOpFunctionParameter)
            continue;
        uint32_t given = call[argument++];
        Binding *parameter = &tracer->bindings[at[2]];
        if (module_is_pointer(module, at[1])) {
            parameter->pointer = tracer->bindings[given].pointer;
            parameter->pointer.unordered |= module->ids[at[2]].unordered;
        } else {
            parameter->cells = cells_of(tracer, given);
        }
    }
    uint32_t line = tracer->graph->line;
    run_function(tracer, call[3], call[2]);
    tracer->graph->line = line;
}

static void declare(Tracer *tracer, Instruction variable)
{
    if (length_of(variable) > 4)
        store_value(tracer, &tracer->bindings[variable[2]].pointer, variable[4]);
}

static void run_instruction(Tracer *tracer, Instruction instruction)
{
    switch (opcode_of(instruction)) {
    case SpvOpLine:
        tracer->graph->line = instruction[2];
        break;
    case SpvOpNoLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    /* What these touch is unknown whenever it is read. */
    case SpvOpImageTexelPointer:
    case SpvOpImageWrite:
    case SpvOpMemoryBarrier:
        break;
    case SpvOpVariable:
        tracer->bindings[instruction[2]].pointer = home_of(tracer, instruction[2]);
        declare(tracer, instruction);
        break;
    case SpvOpPhi: {
        Pointer home = home_of(tracer, instruction[2]);
        load_value(tracer, instruction[2], &home);
        break;
    }
    case SpvOpLoad:
        load_value(tracer, instruction[2], &tracer->bindings[instruction[3]].pointer);
        break;
    case SpvOpStore:
        store_value(tracer, &tracer->bindings[instruction[1]].pointer, instruction[2]);
        break;
    case SpvOpAccessChain:
        run_access_chain(tracer, instruction);
        break;
    case SpvOpFunctionCall:
        run_call(tracer, instruction);
        break;
    default:
        if (gives_value(opcode_of(instruction)) &&
            !module_is_pointer(tracer->module, instruction[1]))
            run_computation(tracer, instruction);
        else
            tracer->trace->gave_up = true;
    }
}

static void run_block(Tracer *tracer, int block, Path *path)
{
    uint32_t label = tracer->module->blocks.items[block];
    tracer->path = path;
    for (Instruction at = next_of(tracer->module->ids[label].instruction);
         tracer->path && !has_stopped(tracer); at = next_of(at)) {
        tracer->steps++;
        if (is_terminator(opcode_of(at)))
            run_terminator(tracer, label, at);
        else
            run_instruction(tracer, at);
    }
}

/* Gives the fragments that come back to the top. */
static Path *run_turn(Tracer *tracer, int top, int merge, Path *path)
{
    run_block(tracer, top, path);
    run_blocks(tracer, top + 1, merge);
    tracer->path = take(&tracer->waiting[top]);
    if (tracer->path)
        forget_loop_variables(tracer, top, merge);
    return take(&tracer->path);
}

/* Loosens `start` until it stands for `after` too. False if it already did. */
static bool loosen(Tracer *tracer, Path *start, const Path *after, NodeId first_own, bool hopeful)
{
    Graph *graph = tracer->graph;
    bool changed = false;
    for (int i = 0; i < tracer->top; i++) {
        NodeId before = start->cells[i];
        const Range *range = graph_range(graph, after->cells[i]);
        if (before == after->cells[i] || before == NODE_UNDEFINED ||
            (before >= first_own && range_covers(graph_range(graph, before), range)))
            continue;
        Range wider = hopeful ? range_join(*graph_range(graph, before), range) : range_anything();
        start->cells[i] =
            graph_leaf(graph, OPERATION_PROVISIONAL, wider, "a value that a loop changes");
        tracer->steps++;
        changed = true;
    }
    return changed;
}

/* Finds memory that stands for the top of any turn. One turn from there stands for the last, so
 * the exits of earlier attempts are thrown away. */
static void summarise_loop(Tracer *tracer, int top, int merge, Path *start)
{
    Path *left = take(&tracer->waiting[merge]), *returned = take(&tracer->returned);
    NodeId first_own = tracer->graph->nodes.count;
    uint32_t line = tracer->graph->line;
    for (int round = 0; !has_stopped(tracer); round++) {
        if (is_hurried(tracer))
            memset(start->cells, 0, (size_t)tracer->top * sizeof(NodeId));
        Path *after = run_turn(tracer, top, merge, copy_path(tracer, start, start->guard));
        tracer->graph->line = line;
        bool changed = after && loosen(tracer, start, after, first_own,
                                       tracer->look == LOOK_AT_LOOPS && round < HOPEFUL_ROUNDS);
        drop_path(tracer, after);
        if (!changed)
            break;
        drop_path(tracer, take(&tracer->waiting[merge]));
        drop_path(tracer, take(&tracer->returned));
    }
    drop_path(tracer, start);
    join(tracer, &left, take(&tracer->waiting[merge]));
    join(tracer, &returned, take(&tracer->returned));
    tracer->waiting[merge] = left;
    tracer->returned = returned;
}

static void run_loop(Tracer *tracer, int top, int merge, Path *path)
{
    NodeId guard = path->guard;
    tracer->trace->has_loops = true;
    int departures = tracer->escapes + tracer->discards;
    for (int turn = 0; path && tracer->look == LOOK_AT_LOOPS && turn < MOST_TURNS; turn++) {
        if (work_done(tracer) > UNROLLING_STEPS || is_hurried(tracer))
            break;
        path = run_turn(tracer, top, merge, path);
    }
    if (path)
        summarise_loop(tracer, top, merge, path);
    if (tracer->waiting[merge] && tracer->escapes + tracer->discards == departures)
        tracer->waiting[merge]->guard = guard;
}

static void run_blocks(Tracer *tracer, int first, int end)
{
    const Module *module = tracer->module;
    tracer->depth++;
    tracer->steps += (end - first) / 16;
    for (int block = first; block < end && !has_stopped(tracer); block++) {
        Path *path = take(&tracer->waiting[block]);
        Instruction merge = path ? module_merge(module, module->blocks.items[block]) : NULL;
        if (merge && opcode_of(merge) == SpvOpLoopMerge)
            run_loop(tracer, block, module->ids[merge[1]].block, path);
        else if (path)
            run_block(tracer, block, path);
    }
    /* A path left behind would mean that the blocks are not in the order that is relied on. */
    for (int block = first; block < end; block++)
        tracer->trace->gave_up |= tracer->waiting[block] != NULL;
    tracer->depth--;
}

static void read_colour(Tracer *tracer)
{
    const Module *module = tracer->module;
    Trace *trace = tracer->trace;
    uint32_t id = module->spirv->colour_id;
    uint32_t type = id ? module_pointee(module, module->ids[id].type) : 0;
    if (type && opcode_of(module->ids[type].instruction) == SpvOpTypeArray)
        type = module->ids[type].instruction[2];
    int home = id && tracer->path && !trace->gave_up ? tracer->bindings[id].home : -1;
    for (int i = 0; i < 4; i++) {
        NodeId cell = NODE_UNDEFINED;
        if (type && i >= module_size(module, type))
            cell = i == 3 ? NODE_ONE : NODE_ZERO;
        else if (home >= 0)
            cell = tracer->path->cells[home + i];
        trace->colour[i] = graph_defined(tracer->graph, cell);
    }
    trace->kept = tracer->path ? tracer->path->guard : NODE_FALSE;
    if (trace->gave_up) {
        trace->kept = NODE_TRUE;
        trace->discards = module->discards;
    }
}

void trace_shader(Trace *trace, const Module *module, const Material *material, long steps,
                  Look look)
{
    Arena *arena = module->arena;
    *trace = (Trace){.gave_up = module->is_doubtful};
    graph_start(&trace->graph, arena);
    Tracer tracer = {.trace = trace,
                     .graph = &trace->graph,
                     .module = module,
                     .parameters = {.arena = arena},
                     .bindings = ARENA_ARRAY(arena, Binding, module->id_count),
                     .waiting = arena_allocate(arena, sizeof(Path *[1]) * module->blocks.count),
                     .step_limit = steps,
                     .look = look};
    for (int i = 0; i < material->parameters.count; i++)
        table_set(&tracer.parameters, material->parameters.items[i].name,
                  &material->parameters.items[i]);
    lay_out_memory(&tracer);
    tracer.path = copy_path(&tracer, NULL, NODE_TRUE);
    for (uint32_t id = 1; id < module->id_count; id++)
        if (tracer.bindings[id].pointer.variable)
            declare(&tracer, module->ids[id].instruction);
    run_function(&tracer, module->entry, 0);
    read_colour(&tracer);
}
