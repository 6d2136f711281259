import { create } from 'zustand';

interface PhotoState {
  /** Photo mode shows the scene alone, without panels, lines or labels. */
  isOpen: boolean;
  width: number;
  height: number;
  /** Whether a model's picture has a clear background. */
  isClear: boolean;
  /** What is being made. Meanwhile the user cannot move the camera. */
  making?: 'picture' | 'video';
}

export const usePhoto = create<PhotoState>(() => ({ isOpen: false, width: 3840, height: 2160, isClear: false }));
