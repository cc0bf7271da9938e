// Qek's simulation, recordings and predicting client, for C and for any language that can call it.
//
// Errors. A function returns NULL if it worked. Otherwise it has changed nothing, and returns an
// error, which the caller destroys. Any argument is safe to pass, but for a pointer to memory that
// is freed or is shorter than the call says. After QEK_ERROR_OUT_OF_MEMORY, a handle may only be
// destroyed.
//
// Handles. Each but a view has a destroy function, which also takes NULL, and needs no other handle
// to outlive it. One thread at a time may use a handle, and any number may share a map or a
// snapshot.
//
// Structs. They grow at their ends, so each is passed with its sizeof. Zero is every field's
// default. A field such as `kind` or `life` holds one of the constants that are listed above its
// struct. More may be added, so skip a kind that you do not know.
//
// Lists. A function writes at most `capacity` items, and sets `count` to how many there are.
//
// Units. The world is a cube of 1024, with y up. A second is 60 ticks. Angles are radians: yaw 0
// looks along -z, positive yaw turns left, and positive pitch looks up. Text is UTF-8.

#ifndef QEK_H
#define QEK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define QEK_TICKS_PER_SECOND 60
#define QEK_MAX_PLAYERS 255
#define QEK_NAME_SIZE 72
#define QEK_TEXT_SIZE 488

// The library's version, compiler, target and commit.
const char* qek_build_name(void);

// ---- Errors

typedef struct qek_error qek_error;

enum {
  QEK_ERROR_BAD_ARGUMENT = 1,
  QEK_ERROR_BAD_DATA,  // a file, a script or a packet
  QEK_ERROR_REFUSED,   // not possible in this match, or not now
  QEK_ERROR_OUT_OF_MEMORY
};

// 0 and "" for NULL. The message lives as long as the error.
uint32_t qek_error_kind(const qek_error* error);
const char* qek_error_message(const qek_error* error);
void qek_error_destroy(qek_error* error);

// ---- Directions

typedef struct qek_vec3 {
  float x, y, z;
} qek_vec3;

// The unit vector that a player with this aim looks and fires along.
qek_error* qek_direction(float yaw, float pitch, qek_vec3* direction);
// The aim that is nearest to a direction of any length.
qek_error* qek_aim_along(const qek_vec3* direction, float* yaw, float* pitch);

// ---- Maps, which never change

typedef struct qek_map qek_map;

// NULL past the last.
const char* qek_shipped_map_name(size_t index);
const char* qek_rule_name(size_t index);

// The shipped map of that name; or else a .cmap with the .cfg beside it, a .qekmap or a script.
qek_error* qek_map_load(const char* path_or_name, qek_map** map);
// The same kinds of file from memory, in bounded time; a .cmap alone has no settings. `name` is for
// recordings, and may be NULL.
qek_error* qek_map_read(const void* bytes, size_t size, const char* name, qek_map** map);
// As a .qekmap, a script (.edits) or else a .cmap and its .cfg, by the extension.
qek_error* qek_map_save(const qek_map* map, const char* path);
void qek_map_destroy(qek_map* map);

typedef struct qek_map_info {
  uint64_t world_hash;
  char name[QEK_NAME_SIZE];
  char title[QEK_TEXT_SIZE];
} qek_map_info;

typedef struct qek_spawn_point {
  qek_vec3 position;
  float yaw;
} qek_spawn_point;

enum {
  QEK_ZONE_START,
  QEK_ZONE_CHECKPOINT,  // to be passed in the order of the list
  QEK_ZONE_FINISH,
  QEK_ZONE_RESET,
  QEK_ZONE_TELEPORT,
  QEK_ZONE_PAD,
  QEK_ZONE_SIGN
};

typedef struct qek_zone {
  uint32_t kind;
  qek_vec3 min, max;  // of all but a sign
  qek_vec3 target;    // where a teleport or a pad leads, or a sign stands
  char text[QEK_TEXT_SIZE];
} qek_zone;

qek_error* qek_map_get_info(const qek_map* map, qek_map_info* info, size_t info_size);
// Lengths and speeds are for a player of full size: multiply them by the rule "scale".
qek_error* qek_map_rule(const qek_map* map, const char* name, float* value);
qek_error* qek_map_spawns(const qek_map* map, qek_spawn_point* spawns, size_t spawn_size,
                          size_t capacity, size_t* count);
qek_error* qek_map_zones(const qek_map* map, qek_zone* zones, size_t zone_size, size_t capacity,
                         size_t* count);

// ---- Views: what there is to see of a sim, a replay, a client or a batch, as it is at each call

// It belongs to the handle that gave it, and counts as that handle.
typedef struct qek_view qek_view;

typedef struct qek_match {
  uint32_t tick;
  uint32_t round_ticks;  // played so far
  uint32_t winner;       // of a round that is over; 0 for a draw
  bool is_round_over;
} qek_match;

enum {
  QEK_BUTTON_FORWARD = 1 << 0,
  QEK_BUTTON_BACK = 1 << 1,
  QEK_BUTTON_LEFT = 1 << 2,
  QEK_BUTTON_RIGHT = 1 << 3,
  QEK_BUTTON_JUMP = 1 << 4,
  QEK_BUTTON_FIRE = 1 << 5,
  QEK_BUTTON_EDITING = 1 << 6,  // flies through walls, out of the game, for as long as it is held
  QEK_BUTTON_CROUCH = 1 << 7,
  QEK_BUTTON_SPRINT = 1 << 8,  // while editing
  QEK_BUTTON_RESTART = 1 << 9  // on a course
};

enum { QEK_LIFE_WAITING, QEK_LIFE_ALIVE, QEK_LIFE_DEAD };
enum { QEK_RUN_UNSTARTED, QEK_RUN_RUNNING, QEK_RUN_FINISHED };

typedef struct qek_player {
  uint32_t id;  // from 1
  uint32_t life;
  qek_vec3 position;  // the centre of the feet
  qek_vec3 velocity;  // in units a second
  qek_vec3 eye;
  float yaw, pitch;
  uint32_t buttons;  // of the last command
  uint32_t health, frags, deaths;
  uint32_t reload_ticks;
  uint32_t run_phase;
  uint32_t run_milliseconds;
  uint32_t checkpoints;  // passed in this run
  bool on_ground;
  bool is_bot;
  bool is_immune;
  char name[QEK_NAME_SIZE];
} qek_player;

typedef struct qek_rocket {
  uint32_t owner;
  uint32_t number;  // which tells it from its owner's others
  qek_vec3 position;
  qek_vec3 velocity;
} qek_rocket;

enum {
  QEK_EVENT_FIRED,
  QEK_EVENT_EXPLODED,  // `other` was hit directly
  QEK_EVENT_PUSHED,    // by `other`
  QEK_EVENT_DAMAGED,   // by `other`, for `amount`
  QEK_EVENT_KILLED,    // by `other`
  QEK_EVENT_SPAWNED,
  QEK_EVENT_DISPLACED,  // by qek_sim_teleport, or out of geometry
  QEK_EVENT_JUMPED,
  QEK_EVENT_LANDED,       // at a speed of `amount`
  QEK_EVENT_ROUND_ENDED,  // `other` won
  QEK_EVENT_ROUND_STARTED,
  QEK_EVENT_TELEPORTED,  // by a zone or a restart
  QEK_EVENT_LAUNCHED,    // by a pad
  QEK_EVENT_RUN_MARKED   // at `mark`, after `milliseconds`
};

// An early finish lacks a checkpoint, and the run goes on.
enum { QEK_MARK_START = 1, QEK_MARK_CHECKPOINT, QEK_MARK_FINISH, QEK_MARK_EARLY_FINISH };

typedef struct qek_event {
  uint32_t kind;
  uint32_t player;  // whom it happened to, or whose rocket it is
  uint32_t other;
  qek_vec3 position;
  float amount;
  uint32_t mark;
  uint32_t milliseconds;
} qek_event;

typedef struct qek_ray {
  qek_vec3 origin;     // inside the world; inside solid, or below y = 16, it hits at once
  qek_vec3 direction;  // of any length
  float length;        // 0 for no limit
  uint32_t shooter;    // if not 0, the ray also hits whom that player's rocket would
} qek_ray;

enum { QEK_HIT_NOTHING, QEK_HIT_GEOMETRY, QEK_HIT_FLOOR, QEK_HIT_EDGE, QEK_HIT_PLAYER };

typedef struct qek_hit {
  uint32_t kind;
  uint32_t player;
  float distance;
  qek_vec3 position;
  qek_vec3 normal;  // of all but a player
} qek_hit;

qek_error* qek_view_match(qek_view* view, qek_match* match, size_t match_size);
// Of the whole state, and the same on every machine. A client has only part of one, and refuses.
qek_error* qek_view_hash(qek_view* view, uint64_t* hash);
// A new handle, of the map as it has been edited.
qek_error* qek_view_map(qek_view* view, qek_map** map);
qek_error* qek_view_player(qek_view* view, uint32_t id, qek_player* player, size_t player_size);
qek_error* qek_view_players(qek_view* view, qek_player* players, size_t player_size,
                            size_t capacity, size_t* count);
qek_error* qek_view_rockets(qek_view* view, qek_rocket* rockets, size_t rocket_size,
                            size_t capacity, size_t* count);
// Those of the latest step or advance.
qek_error* qek_view_events(qek_view* view, qek_event* events, size_t event_size, size_t capacity,
                           size_t* count);
qek_error* qek_view_cast_ray(qek_view* view, const qek_ray* ray, size_t ray_size, qek_hit* hit,
                             size_t hit_size);

// ---- Sims: a match that the caller steps

typedef struct qek_sim qek_sim;
typedef struct qek_snapshot qek_snapshot;

typedef struct qek_sim_options {
  bool record;  // keeps every input, for qek_sim_recording
  uint64_t seed;
} qek_sim_options;

// What a player does for one tick.
typedef struct qek_command {
  uint32_t player;  // a client ignores it
  float yaw, pitch;
  uint32_t buttons;
} qek_command;

enum { QEK_EDIT_CARVE, QEK_EDIT_BUILD, QEK_EDIT_PAINT };

// The box is cut to the world, and grown to whole cells of 2.
typedef struct qek_edit {
  uint32_t operation;
  int32_t min[3], max[3];
  uint32_t material;  // from 0 to 7
  uint32_t face;      // to paint: from 0 to 5, for -x +x -y +y -z +z
} qek_edit;

enum { QEK_SKILL_EASY, QEK_SKILL_NORMAL, QEK_SKILL_HARD };

// The match starts with nobody in it. `options` may be NULL.
qek_error* qek_sim_create(const qek_map* map, const qek_sim_options* options, size_t options_size,
                          qek_sim** sim);
void qek_sim_destroy(qek_sim* sim);
qek_error* qek_sim_view(qek_sim* sim, qek_view** view);

// These take effect at once, and count as part of the next step.
qek_error* qek_sim_join(qek_sim* sim, const char* name, uint32_t* id);
qek_error* qek_sim_add_bot(qek_sim* sim, uint32_t skill, uint32_t* id);
qek_error* qek_sim_leave(qek_sim* sim, uint32_t id);
qek_error* qek_sim_respawn(qek_sim* sim, uint32_t id);
// To the free position that is nearest.
qek_error* qek_sim_teleport(qek_sim* sim, uint32_t id, const qek_vec3* position);
qek_error* qek_sim_edit(qek_sim* sim, const qek_edit* edit, size_t edit_size);
// Lines of a map script, such as "rule gravity 300" or "ramp 0 16 0 64 48 64 +x 1".
qek_error* qek_sim_run_script(qek_sim* sim, const char* script);

// One tick. Bots make their own commands, and anyone else who has none holds no button.
qek_error* qek_sim_step(qek_sim* sim, const qek_command* commands, size_t command_size,
                        size_t count);

// A snapshot has all that decides what comes next, the bots' plans too, and shares the geometry.
// It can be restored any number of times, into any sim, which then records if the first one did.
qek_error* qek_sim_snapshot(qek_sim* sim, qek_snapshot** snapshot);
qek_error* qek_sim_restore(qek_sim* sim, const qek_snapshot* snapshot);
void qek_snapshot_destroy(qek_snapshot* snapshot);

// A .qekr up to the latest step, without the steps that a restore took back. The bytes last until
// the next such call.
qek_error* qek_sim_recording(qek_sim* sim, const uint8_t** bytes, size_t* size);

// ---- Replays: a recording to move about in

typedef struct qek_replay qek_replay;

typedef struct qek_replay_info {
  uint32_t first_tick, last_tick;
  uint32_t first_bad_tick;  // the earliest yet played whose hash is wrong, or 0
  bool is_complete;
  char build_name[QEK_TEXT_SIZE];  // of the build that recorded it
  char damage[QEK_TEXT_SIZE];      // why it ends early; empty if it is whole, or only cut short
} qek_replay_info;

// It copies the bytes of a .qekr. A .qekl opens too, with one edit on each tick.
qek_error* qek_replay_read(const void* bytes, size_t size, qek_replay** replay);
void qek_replay_destroy(qek_replay* replay);
qek_error* qek_replay_view(qek_replay* replay, qek_view** view);
qek_error* qek_replay_get_info(qek_replay* replay, qek_replay_info* info, size_t info_size);
// `has_stepped` is false at the end.
qek_error* qek_replay_step(qek_replay* replay, bool* has_stepped);
qek_error* qek_replay_seek(qek_replay* replay, uint32_t tick);

typedef struct qek_verdict {
  uint64_t final_hash;
  uint32_t ticks;
  uint32_t first_bad_tick;  // 0 if this build agrees with the recording throughout
  bool is_complete;
} qek_verdict;

// Simulates a whole .qekr. A damaged one is an error.
qek_error* qek_verify(const void* bytes, size_t size, qek_verdict* verdict, size_t verdict_size);

// ---- Clients: one connection's side of a live match. The caller owns the WebSocket, at /ws.

typedef struct qek_client qek_client;

typedef struct qek_client_options {
  const char* name;
  const char* token;  // a secret that keeps one identity across connections; may be NULL
} qek_client_options;

typedef struct qek_client_status {
  uint32_t player;  // whom this client predicts
  uint32_t ping_milliseconds;
  uint64_t commands, acknowledged_commands;
  uint64_t corrections, unexplained_corrections;  // the second kind is a bug
  double seconds_until_tick;                      // an advance of this long plays one
  bool is_ready;                                  // the map and the player have arrived
  bool may_edit;
  bool is_admin;
} qek_client_status;

enum { QEK_NOTICE_NONE, QEK_NOTICE_ANSWER, QEK_NOTICE_ERROR, QEK_NOTICE_NEWS, QEK_NOTICE_CHAT };

typedef struct qek_notice {
  uint32_t kind;
  uint32_t speaker;  // of chat
  const char* text;  // it lasts until the next notice is taken
} qek_notice;

qek_error* qek_client_create(const qek_client_options* options, size_t options_size,
                             qek_client** client);
void qek_client_destroy(qek_client* client);
// As of the latest advance. Its own player is predicted. The others are shown a moment in the past,
// with no reload, run or footing, and no buttons but QEK_BUTTON_CROUCH and QEK_BUTTON_EDITING.
qek_error* qek_client_view(qek_client* client, qek_view** view);
qek_error* qek_client_get_status(qek_client* client, qek_client_status* status, size_t status_size);

// Takes one binary message from the server.
qek_error* qek_client_receive(qek_client* client, const void* packet, size_t size);
// Gives one to send, which lasts until the next is taken. `size` is 0 if there is none.
qek_error* qek_client_take_packet(qek_client* client, const uint8_t** packet, size_t* size);
// Call it each frame, with the real time since the last. It holds the command for the ticks that
// are due; NULL holds no button, and keeps the aim. Of a frame longer than a quarter of a second,
// the earlier ticks are not played, and the others' events in them are not shown.
qek_error* qek_client_advance(qek_client* client, double seconds, const qek_command* held,
                              size_t command_size);

// A player waits outside the arena until this is set.
qek_error* qek_client_set_playing(qek_client* client, bool is_playing);
// One of the host's console commands, such as "say hello". A notice answers it.
qek_error* qek_client_console(qek_client* client, const char* line);
// It shows at the next advance. If the server refuses, it is taken back, and a notice says why.
qek_error* qek_client_edit(qek_client* client, const qek_edit* edit, size_t edit_size);
qek_error* qek_client_take_notice(qek_client* client, qek_notice* notice, size_t notice_size);

// ---- Batches: many episodes of one task, for learners. docs/learning.md defines the numbers.

typedef struct qek_batch qek_batch;

enum {
  QEK_TASK_COURSE,
  QEK_TASK_DUEL,      // against a built-in bot
  QEK_TASK_SELF_PLAY  // a duel between rows 0 and 1, another between 2 and 3, and so on
};

typedef struct qek_batch_options {
  uint32_t task;
  uint32_t rows;            // one for each learner; 0 for 1
  uint32_t rays;            // of depth, at the end of each observation
  uint32_t ticks_per_step;  // 0 for 1
  uint32_t max_ticks;       // of an episode; 0 for a minute
  uint32_t opponent;        // the skill of the bot in QEK_TASK_DUEL
} qek_batch_options;

typedef struct qek_batch_info {
  uint32_t rows;
  uint32_t action_size, observation_size;  // floats in a row
  float observation_limit;                 // no observed number is further from 0
} qek_batch_info;

// The caller's arrays, a row after a row.
typedef struct qek_batch_arrays {
  size_t rows, action_size, observation_size;  // as in qek_batch_info
  const float* actions;                        // from -1 to 1; a reset does not read them
  float* observations;
  float* rewards;
  bool* terminated;
  bool* truncated;
} qek_batch_arrays;

qek_error* qek_batch_create(const qek_map* map, const qek_batch_options* options,
                            size_t options_size, qek_batch** batch);
void qek_batch_destroy(qek_batch* batch);
qek_error* qek_batch_get_info(qek_batch* batch, qek_batch_info* info, size_t info_size);
// Starts every episode anew. The nth match draws its episodes from `seed` + n.
qek_error* qek_batch_reset(qek_batch* batch, uint64_t seed, const qek_batch_arrays* arrays,
                           size_t arrays_size);
// A row whose episode ended in the last step ignores its action, and starts another.
qek_error* qek_batch_step(qek_batch* batch, const qek_batch_arrays* arrays, size_t arrays_size);
// Of a row's match, in which the row is `player`.
qek_error* qek_batch_view(qek_batch* batch, uint32_t row, qek_view** view, uint32_t* player);
// A .qekr of a row's episode so far. The bytes last until the next such call.
qek_error* qek_batch_recording(qek_batch* batch, uint32_t row, const uint8_t** bytes, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
