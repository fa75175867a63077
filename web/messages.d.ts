// What passes between the page and the app. `src/app/platform/web` has the same types in Rust.

type AppRequest =
  | { kind: "start" | "input" | "chooseFiles" | "report" }
  | { kind: "takeFile"; number: number }
  | { kind: "download"; name: string }
  | { kind: "downloadPage"; name: string; fragment: string }
  | { kind: "copyAddress"; fragment: string; remark: string }
  | { kind: "showAddress"; destination: string | null; page: number | null }
  | { kind: "copyText"; text: string }
  | ({ kind: "showStatus" } & AppStatus)
  | { kind: "crash"; message: string }
  | { kind: "read" | "remove"; key: string }
  | { kind: "write"; key: string; text: string }
  | { kind: "list"; prefix: string };

interface AppStatus {
  title: string;
  isTyping: boolean;
  isFullScreen: boolean;
  wouldLoseWork: boolean;
  isAtRest: boolean;
  isMarking: boolean;
  copy: string | null;
}

type Gesture =
  | { kind: "key"; name: string; shift: boolean; alt: boolean; ctrl: boolean; cmd: boolean }
  | { kind: "text" | "paste"; text: string }
  | { kind: "copy" | "cut" | "finger" }
  | { kind: "pinch"; spread: number; x: number; y: number };

type News =
  | { kind: "address"; fragment: string }
  | { kind: "upload"; files: { name: string; number: number }[] }
  | { kind: "fullScreen"; isOn: boolean }
  | { kind: "leaving" }
  | { kind: "notice" | "trouble"; text: string };

interface Window {
  steerlab: { report(): object | null };
}

// Only Chromium has this.
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
