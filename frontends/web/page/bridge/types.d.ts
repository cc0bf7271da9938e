// Generated from each program's interface.hpp. To bring it up to date:
//   cmake --build build/wasm --target update-bridge-types

export interface GameCalls {
  load_settings(saved: string, token: string): void;
  change_setting(line: string): boolean;
  reset_view_settings(): void;
  rebind(action: string, oldKey: string, key: string): boolean;
  reset_keys(): void;
  reduce_motion(reduces: boolean): void;
  repeat_settings(): void;
  screen_opened(screen: "loading" | "menu" | "game" | "chat" | "console" | "viewer"): void;
  show_error(text: string): void;
  start_graphics(): boolean;
  stop_graphics(): void;
  run_frame(nowMs: number, width: number, height: number): void;
  run_hidden(nowMs: number): void;
  key_down(code: string): boolean;
  key_up(code: string): void;
  release_keys(): void;
  mouse_moved(right: number, down: number): void;
  finger_moved(right: number, down: number): void;
  tilt_move_stick(right: number, down: number): void;
  tilt_look_stick(right: number, down: number): void;
  connection_opened(isOffline: boolean): void;
  packet_received(packet: Uint8Array): void;
  connection_closed(): void;
  leave_room(): void;
  ask_host(line: string): boolean;
  list_maps(): void;
  ask_people(): void;
  ask_audit(handle: string): void;
  is_ready(): boolean;
  is_on_map(name: string): boolean;
  console_run(line: string): void;
  console_submit(line: string): void;
  console_recall(showing: string, older: boolean): void;
  console_complete(line: string): void;
  start_editor_views(): void;
  upload_map(fileName: string, content: Uint8Array): void;
  export_map(): boolean;
  inspect(): void;
  start_race_views(): void;
  toggle_rival(id: string): void;
  add_rival(name: string, run: Uint8Array): boolean;
  drop_rival(slot: number): void;
  take_over(milliseconds: number): void;
  go_to_checkpoint(checkpoint: number): void;
  watch_player(player: number): void;
  finishes_here(run: Uint8Array, milliseconds: number): boolean;
}

export interface GameMessages {
  settings: {
    encoded: string;
    isChanged: boolean;
    name: string;
    maxNameLength: number;
    maxChatLength: number;
    fov: number;
    fovRange: Array<number>;
    sensitivity: number;
    volume: number;
    quality: string;
    sky: string;
    invert_mouse: boolean;
    netgraph: boolean;
    hide_racers: boolean;
    hide_ghost: boolean;
    touch_speed: number;
    left_handed: boolean;
    rumble: boolean;
    stick_speed: number;
    stick_curve: number;
    dead_zone: number;
    deviceRanges: Array<{
      name: string;
      min: number;
      max: number;
    }>;
    controls: Array<{
      action: string;
      keys: string;
    }>;
  };
  open_screen: {
    screen: "loading" | "menu" | "game" | "chat" | "console" | "viewer";
  };
  bad_server: {
    reason: string;
  };
  notice: {
    kind: "answer" | "error" | "news" | "chat";
    text: string;
    from?: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
    };
  };
  vitals: {
    mode: "absent" | "waiting" | "editing" | "alive" | "dead";
    health: number;
    fullHealth: number;
    isProtected: boolean;
    respawnSeconds: number;
  };
  network: {
    pingMs: number;
    corrections: number;
    unexplained: number;
  };
  fired: {
    reloadSeconds: number;
  };
  hit: {
    damage: number;
  };
  hurt: {
    healthShare: number;
  };
  hurt_direction: {
    degrees: number;
  };
  rocket_jumped: {};
  match: {
    map: string;
    title: string;
    fragLimit: number;
    timeLimit: number;
    botSkill: number;
    skillNames: Array<string>;
    players: Array<{
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
      isBot: boolean;
      isWaiting: boolean;
      frags: number;
      deaths: number;
      ping: number;
    }>;
  };
  round: {
    isOver: boolean;
    winner?: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
    };
    secondsLeft: number;
  };
  privileges: {
    isConnected: boolean;
    isAdmin: boolean;
  };
  maps: {
    names: Array<string>;
  };
  scoreboard_held: {
    isHeld: boolean;
  };
  kill: {
    killer: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
    };
    victim: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
    };
  };
  console_clear: {};
  console_echo: {
    line: string;
  };
  console_recalled: {
    line: string;
  };
  console_completed: {
    line: string;
    choices: Array<string>;
  };
  download: {
    name: string;
    content: Uint8Array<ArrayBuffer>;
  };
  export_stl: {
    cmap: Uint8Array<ArrayBuffer>;
  };
  editor_strip: {
    grid: number;
    material: number;
    mode: "pointing" | "selecting" | "selected" | "pasting" | "zone" | "aimed_zone" | "sign";
  };
  editor_focus: {
    kind?: "cursor" | "build" | "carve" | "paint" | "selection" | "corner" | "paste" | "zone";
    size: Array<number>;
    zone: string;
  };
  palette: {
    materials: Array<{
      name: string;
      colour: string;
    }>;
  };
  upload: {
    percent?: number;
  };
  inspected: {
    me?: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
      position: Array<number>;
      velocity: Array<number>;
      health: number;
      editing: boolean;
    };
    players: Array<{
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
      position: Array<number>;
      velocity: Array<number>;
      health: number;
      editing: boolean;
    }>;
    eye: Array<number>;
    fov: number;
    world: string;
    rockets: number;
    ghosts: Array<Array<number>>;
    editing: boolean;
    map: string;
    roundTicks: number;
    deaths: number;
    canFire: boolean;
    commands: number;
    acknowledgedCommands: number;
    corrections: number;
    unexplainedCorrections: number;
    yaw: number;
    pitch: number;
    sensitivity: number;
    frames: number;
    isWorldDrawn: boolean;
  };
  sign_texts: {
    signs: Array<{
      text: string;
      isSign: boolean;
      colour: string;
    }>;
  };
  run: {
    isCourse: boolean;
    allowsPractice: boolean;
    phase: "unstarted" | "running" | "finished";
    passed: number;
    checkpoints: number;
    isClean: boolean;
    isRewinding: boolean;
    watched?: {
      id: number;
      name: string;
      colour: string;
      isMe: boolean;
    };
    held: Array<string>;
  };
  run_marked: {
    mark: "start" | "checkpoint" | "finish" | "early_finish";
    checkpoints: number;
    milliseconds: number;
    isClean: boolean;
    pacerMilliseconds?: number;
    medal?: "gold" | "silver" | "bronze";
  };
  verdict: {
    milliseconds: number;
    rank: number;
    refusal: string;
    medal?: "gold" | "silver" | "bronze";
  };
  jump_report: {
    delayTicks?: number;
    pitch: number;
    height: number;
    bestHeight: number;
    isPerfect: boolean;
    advice: string;
  };
  board: {
    ranked: number;
    entries: Array<{
      id: string;
      rank: number;
      name: string;
      milliseconds: number;
      isOwn: boolean;
      medal?: "gold" | "silver" | "bronze";
    }>;
    stages: Array<{
      name: string;
      milliseconds: number;
      ownMilliseconds?: number;
    }>;
    medals: Array<{
      medal: "gold" | "silver" | "bronze";
      milliseconds: number;
    }>;
    ghosts: Array<{
      slot: number;
      id: string;
      name: string;
      colour: string;
      milliseconds?: number;
    }>;
  };
  jump_arcs: {
    summary: string;
    followsCrosshair: boolean;
  };
  check_course: {};
  exported_map: {
    name: string;
    file: Uint8Array<ArrayBuffer>;
  };
  room_left: {};
  standing: {
    room: string;
    isListed: boolean;
    keptDays: number;
    mayCreateRooms: boolean;
    handle: string;
    role: "player" | "builder" | "moderator" | "owner";
    muted: string;
    revoked: string;
  };
  people: {
    people: Array<{
      handle: string;
      name: string;
      role: "player" | "builder" | "moderator" | "owner";
      isRoomAdmin: boolean;
      mayEdit: boolean;
      player: number;
      room: string;
      secondsAway: number;
      isIgnored: boolean;
      isOutranked: boolean;
    }>;
    sanctions: Array<{
      handle: string;
      name: string;
      kind: "ban" | "mute" | "revoke";
      room: string;
      coversAddress: boolean;
      secondsLeft: number;
      reason: string;
      by: string;
    }>;
    mayVote: boolean;
  };
  audit: {
    handle: string;
    lines: Array<{
      secondsAgo: number;
      room: string;
      text: string;
    }>;
    keptDays: number;
    refusal: string;
  };
  vote: {
    question: string;
    caller: string;
    yes: number;
    no: number;
    needed: number;
    secondsLeft: number;
    awaitsYou: boolean;
  };
  blame: {
    side: "behind" | "in_front";
    name: string;
    handle: string;
    secondsAgo: number;
  };
}

export interface GameViews {
  send: Uint8Array;
  advance_host: Int32Array;
  speed: Int32Array;
  sound: Int32Array;
  tags: Int32Array;
  signs: Int32Array;
  run_clock: Int32Array;
  resolution: Int32Array;
}

export interface ViewerCalls {
  start_graphics(): boolean;
  stop_graphics(): void;
  open_recording(name: string, file: Uint8Array, settings: string): boolean;
  close_recording(): void;
  run_frame(nowMs: number, width: number, height: number): void;
  describe_moment(): void;
  describe_state(): void;
  play(playing: boolean): void;
  set_speed(speed: number): void;
  seek(tick: number): void;
  seek_mark(forward: boolean): void;
  step_tick(forward: boolean): void;
  circle_map(): void;
  follow(player: number): void;
  follow_next(): void;
  free_camera(): void;
  place_camera(x: number, y: number, z: number, yaw: number, pitch: number): void;
  turn_camera(right: number, down: number, isFinger: boolean): void;
  tilt_move_stick(right: number, down: number): void;
  tilt_look_stick(right: number, down: number): void;
  key_down(code: string): boolean;
  key_up(code: string): void;
  release_keys(): void;
  is_lone_run(): boolean;
  describe_run(): boolean;
  compare_with(name: string, file: Uint8Array): boolean;
  final_hash(recording: Uint8Array): void;
  has_drawn_world(): boolean;
}

export interface ViewerMessages {
  recording: {
    firstTick: number;
    lastTick: number;
    ticksPerSecond: number;
    isTimeLapse: boolean;
    isComplete: boolean;
    damage: string;
    speeds: Array<number>;
    marks: Array<{
      kind: "kill" | "edit" | "load";
      tick: number;
      player: number;
      victim: number;
    }>;
  };
  recording_refused: {
    reason: string;
  };
  moment: {
    tick: number;
    map: string;
    isPlaying: boolean;
    speed: number;
    isInSync: boolean;
    firstBadTick?: number;
    mode: "overview" | "eyes" | "free";
    followed: number;
    camera: Array<number>;
    player?: {
      health: number;
      speed: number;
      held: Array<string>;
    };
    racer?: {
      id: number;
      milliseconds: number;
      hasFinished: boolean;
      splits: Array<number>;
    };
  };
  players: {
    players: Array<{
      id: number;
      name: string;
      colour: string;
      frags: number;
      deaths: number;
      isAlive: boolean;
    }>;
  };
  state: {
    fields: Array<Array<string>>;
    inputs: Array<string>;
    events: Array<string>;
  };
  final_hash: {
    hash: string;
  };
  sign_texts: {
    signs: Array<{
      text: string;
      isSign: boolean;
      colour: string;
    }>;
  };
  run: {
    player: string;
    milliseconds: number;
    mapName: string;
    startTick: number;
    map: Uint8Array<ArrayBuffer>;
    run: Uint8Array<ArrayBuffer>;
  };
  ghost: {
    player: string;
    colour: string;
    milliseconds: number;
    splits: Array<number>;
  };
}

export interface ViewerViews {
  sound: Int32Array;
  tags: Int32Array;
  signs: Int32Array;
}

export interface HostCalls {
  add_map(name: string, file: Uint8Array): void;
  add_record(file: Uint8Array): boolean;
  start(lastMap: string, unixMs: number): void;
  receive(packet: Uint8Array): void;
  advance(seconds: number): void;
  keep_maps(): void;
  save_recording(): void;
  export_stl(cmap: Uint8Array): void;
  recording_of_record(id: string): void;
  add_visiting_map(name: string, map: Uint8Array): void;
  link_to_map(name: string, map: Uint8Array): void;
  link_to_run(name: string, map: Uint8Array, player: string, run: Uint8Array): void;
  link_to_recording(recording: Uint8Array): void;
  open_link(link: Uint8Array, wantsRun: boolean): void;
  start_check(name: string, map: Uint8Array): void;
  continue_check(): void;
  recording_of_check(): void;
}

export interface HostMessages {
  packet: {
    bytes: Uint8Array<ArrayBuffer>;
  };
  closed: {
    reason: string;
  };
  changed_map: {
    name: string;
    file: Uint8Array<ArrayBuffer>;
  };
  changed_record: {
    id: string;
    file: Uint8Array<ArrayBuffer>;
  };
  current_map: {
    name: string;
  };
  unreadable_map: {
    name: string;
    text: string;
  };
  recording: {
    name: string;
    content: Uint8Array<ArrayBuffer>;
  };
  stl: {
    content: Uint8Array<ArrayBuffer>;
    refusal: string;
  };
  answer: {
    text: string;
    content: Uint8Array<ArrayBuffer>;
    refusal: string;
  };
  check_progress: {
    stages: number;
    furthestStage: number;
    milliseconds?: number;
    hasSettled: boolean;
    medalTimes: Array<number>;
  };
}

export interface ImporterCalls {
  import_file(name: string, file: Uint8Array): void;
}

export interface ImporterMessages {
  imported: {
    title: string;
    summary: string;
    leftOut: Array<string>;
    warnings: Array<string>;
    file: Uint8Array<ArrayBuffer>;
  };
  refused: {
    reason: string;
  };
}

export interface ImporterViews {
  percent_done: Int32Array;
}
