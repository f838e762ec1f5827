#include "scene/scene.h"

#include "base/limits.h"
#include "material/header.h"
#include "scene/fields.h"
#include "scene/overrides.h"
#include "scene/placement.h"

#include <string.h>

/* What the scene may still take before it is over a limit. */
typedef struct Room {
    int objects, lathe_points;
} Room;

Scene scene_default(void)
{
    return (Scene){.width = 960,
                   .height = 540,
                   .background = {{0.18f, 0.18f, 0.18f, 1}},
                   .camera = camera_default()};
}

static bool read_size(Session *session, const Value *list, Scene *scene)
{
    if (!list)
        return true;
    if (list->kind != VALUE_LIST || list->members.count != 2)
        return report_wanted(session, list, "[width, height]");
    return read_integer(session, &list->members.items[0], 1, SCENE_MOST_SIDE, &scene->width) &&
           read_integer(session, &list->members.items[1], 1, SCENE_MOST_SIDE, &scene->height);
}

static bool check_camera(Session *session, Place place, const Camera *camera)
{
    if (camera->placed && !(glms_vec3_distance(camera->eye, camera->target) > 0))
        return report_error(session, place, "the camera's 'eye' and 'target' must differ");
    if (!(glms_vec3_norm(camera->up) > 0))
        return report_error(session, place, "the camera's 'up' must not be zero");
    if (camera->ortho == 0 && camera->near <= 0)
        return report_error(session, place, "a perspective camera's 'near' must be above 0");
    if (camera->far <= camera->near)
        return report_error(session, place, "the camera's 'far' (%g) must be beyond 'near' (%g)",
                            camera->far, camera->near);
    return true;
}

static bool read_camera(Session *session, const Value *object, Camera *camera)
{
    enum { EYE, TARGET, UP, FOV, ORTHO, NEAR, FAR, KEYS };
    static const char *const keys[KEYS] = {"eye", "target", "up", "fov", "ortho", "near", "far"};
    const Value *fields[KEYS] = {0};
    if (!object)
        return true;
    if (!value_to_fields(session, object, "'camera'", keys, KEYS, fields) ||
        !read_floats(session, fields[EYE], 3, camera->eye.raw) ||
        !read_floats(session, fields[TARGET], 3, camera->target.raw) ||
        !read_floats(session, fields[UP], 3, camera->up.raw) ||
        !read_float_within(session, fields[FOV], 0.01f, 179, &camera->fov) ||
        !read_float(session, fields[ORTHO], &camera->ortho) ||
        !read_float(session, fields[NEAR], &camera->near) ||
        !read_float(session, fields[FAR], &camera->far))
        return false;
    if (fields[ORTHO] && fields[FOV])
        return report_error(session, fields[ORTHO]->key_place, "give either 'fov' or 'ortho'");
    if (fields[ORTHO] && camera->ortho <= 0)
        return report_wanted(session, fields[ORTHO], "the height of the view, above 0");
    camera->placed = fields[EYE] || fields[TARGET];
    camera->clips_given = fields[NEAR] || fields[FAR];
    return check_camera(session, object->place, camera);
}

static bool read_lathe(Session *session, const Value *object, Room *room, Lathe *lathe)
{
    enum { PROFILE, SWEEP, SMOOTH, KEYS };
    static const char *const keys[KEYS] = {"lathe", "sweep", "smooth"};
    const Value *fields[KEYS] = {0};
    lathe->sweep = 360;
    if (!value_to_fields(session, object, "'mesh'", keys, KEYS, fields) ||
        !read_float_within(session, fields[SWEEP], 0.01f, 360, &lathe->sweep) ||
        (fields[SMOOTH] && !value_to_boolean(session, fields[SMOOTH], "'smooth'", &lathe->smooth)))
        return false;
    const Value *list = fields[PROFILE];
    if (!list || list->kind != VALUE_LIST || list->members.count < 2 ||
        list->members.count > SCENE_MOST_PROFILE_POINTS)
        return report_error(session, list ? list->place : object->place,
                            "'lathe' must be a list of 2 to %d points, each [radius, height]",
                            SCENE_MOST_PROFILE_POINTS);
    room->lathe_points -= list->members.count;
    if (room->lathe_points < 0)
        return report_error(session, list->place, "the scene is over the limit of %d lathe points",
                            SCENE_MOST_LATHE_POINTS);
    vec2s *profile = ARENA_ARRAY(session->arena, vec2s, list->members.count);
    lathe->profile = profile;
    lathe->point_count = list->members.count;
    for (int i = 0; i < lathe->point_count; i++)
        if (!read_floats(session, &list->members.items[i], 2, profile[i].raw))
            return false;
    return true;
}

static bool read_mesh(Session *session, const Value *value, Room *room, SceneObject *object)
{
    if (!value)
        return true;
    object->mesh_place = value->place;
    if (value->kind == VALUE_OBJECT) {
        object->shape = SHAPE_LATHE;
        return read_lathe(session, value, room, &object->lathe);
    }
    if (!expect_kind(session, value, VALUE_STRING, "a shape's name, a model file or a lathe"))
        return false;
    for (object->shape = SHAPE_QUAD; object->shape < STOCK_SHAPE_COUNT; object->shape++)
        if (string_equals_any_case(value->text, stock_shape_names[object->shape]))
            return true;
    if (!strchr(value->text, '.'))
        return report_error(
            session, value->place, "'%s' is not quad, cube, sphere, cylinder or a model file%s",
            value->text,
            string_suggestion(session->arena, value->text, stock_shape_names, STOCK_SHAPE_COUNT));
    object->shape = SHAPE_MODEL;
    return read_path(session, value, &object->model);
}

static bool read_object(Session *session, const Value *value, Room *room, SceneObject *object)
{
    enum {
        NAME,
        MATERIAL,
        MESH,
        PARAMETERS,
        OPTIONS,
        MATRIX,
        POSITION,
        ROTATION,
        SCALE,
        COPIES,
        SCATTER,
        KEYFRAMES,
        ORDER,
        KEYS
    };
    static const char *const keys[KEYS] = {
        "name",     "material", "mesh",   "parameters", "options",   "matrix", "position",
        "rotation", "scale",    "copies", "scatter",    "keyframes", "order"};
    const Value *fields[KEYS] = {0};
    object->place = value->place;
    if (!value_to_fields(session, value, "an object", keys, KEYS, fields) ||
        !read_path(session, fields[MATERIAL], &object->material) ||
        !read_integer(session, fields[ORDER], -LIMIT_ORDER, LIMIT_ORDER, &object->order) ||
        !read_mesh(session, fields[MESH], room, object) ||
        !read_parameters(session, fields[PARAMETERS], &object->parameters) ||
        !read_keyframes(session, fields[KEYFRAMES], object))
        return false;
    object->options = fields[OPTIONS];
    if (fields[MATERIAL])
        object->material_place = fields[MATERIAL]->place;
    else if ((fields[PARAMETERS] || fields[KEYFRAMES] || fields[OPTIONS]) &&
             !(object->model && path_is_model(object->model)))
        return report_error(
            session, value->place,
            "'parameters', 'keyframes' and 'options' need a 'material', or a glTF model");
    PlacementFields placement = {fields[MATRIX], fields[POSITION], fields[ROTATION],
                                 fields[SCALE],  fields[COPIES],   fields[SCATTER]};
    if (!read_placements(session, placement, room->objects, object))
        return false;
    room->objects -= object->placement_count;
    return true;
}

static bool read_scene(Session *session, const Value *root, Scene *scene)
{
    enum { SIZE, BACKGROUND, TIME, CAMERA, OBJECTS, KEYS };
    static const char *const keys[KEYS] = {"size", "background", "time", "camera", "objects"};
    const Value *fields[KEYS] = {0};
    if (!value_to_fields(session, root, "a scene", keys, KEYS, fields) ||
        !read_size(session, fields[SIZE], scene) ||
        !read_floats_between(session, fields[BACKGROUND], 3, 4, scene->background.raw) ||
        !read_float(session, fields[TIME], &scene->time) ||
        !read_camera(session, fields[CAMERA], &scene->camera) ||
        !expect_kind(session, fields[OBJECTS], VALUE_LIST, "a list in [ ]"))
        return false;
    if (fields[BACKGROUND] && (scene->background.w < 0 || scene->background.w > 1))
        return report_error(session, fields[BACKGROUND]->place,
                            "the alpha of 'background' must be from 0 to 1");
    const Value *list = fields[OBJECTS];
    scene->object_count = list ? list->members.count : 0;
    if (scene->object_count > SCENE_MOST_OBJECTS)
        return report_too_many_objects(session, list->place);
    scene->objects = ARENA_ARRAY(session->arena, SceneObject, scene->object_count);
    Room room = {SCENE_MOST_OBJECTS, SCENE_MOST_LATHE_POINTS};
    for (int i = 0; i < scene->object_count; i++)
        if (!read_object(session, &list->members.items[i], &room, &scene->objects[i]))
            return false;
    return true;
}

bool scene_parse(Session *session, const char *path, const char *text, size_t size, Scene *scene)
{
    *scene = scene_default();
    if (size > SCENE_MOST_BYTES)
        return report_error(session, (Place){.path = path},
                            "the scene is over the size limit of %d MB", SCENE_MOST_BYTES >> 20);
    if (size > 0 && memchr(text, '\0', size))
        return report_error(session, (Place){path, 1, 1}, "a scene must be saved as UTF-8 text");
    const Source *source = add_source(session, path, string_copy(session->arena, text, size));
    Value root;
    Lexer lexer =
        lexer_start(session->arena, source->text, source->size, (Place){source->path, 1, 1});
    if (!header_parse_value(session, &lexer, &root))
        return false;
    if (!lexer_skip_space(&lexer) || lexer.cursor != lexer.end)
        return header_report_expected(session, &lexer, "the end of the file");
    return read_scene(session, &root, scene);
}
