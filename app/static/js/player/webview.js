/** Detects whether the page is inside a messenger, which may forget its cookies as soon as it is closed. */

const NAMED = /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Snapchat|Telegram|WhatsApp|Viber|KAKAOTALK/;
const agent = navigator.userAgent;
// On iOS a webview does not call itself Safari. Nor does an installed app.
const nameless =
  /iPhone|iPad/.test(agent) &&
  !agent.includes("Safari/") &&
  !matchMedia("(display-mode: standalone)").matches;

export const inWebview = NAMED.test(agent) || nameless || "TelegramWebviewProxy" in window;
