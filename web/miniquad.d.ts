// What we use of the globals of miniquad's `gl.js`. Places are in the canvas's pixels.

interface AppExports {
  memory: WebAssembly.Memory;
  steerlab_start(): void;
  frame(): void;
  resize(width: number, height: number): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
}

declare const importObject: { env: WebAssembly.ModuleImports };
declare var wasm_exports: AppExports;
declare var wasm_memory: WebAssembly.Memory;
