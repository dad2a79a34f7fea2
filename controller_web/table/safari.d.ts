interface HTMLElement {
  webkitRequestFullscreen?: () => void;
}

interface Document {
  webkitExitFullscreen?: () => void;
  webkitFullscreenElement?: Element | null;
}
