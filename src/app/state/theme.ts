import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(systemTheme);

function apply(theme: Theme): void {
  document.documentElement.style.colorScheme = theme;
  useTheme.setState(theme, true);
}

export const toggleTheme = (): void => apply(useTheme.getState() === 'dark' ? 'light' : 'dark');

system.addEventListener('change', () => apply(systemTheme()));

/** For WebGL, which cannot read the style sheet's colours of the same names. */
export const INKS = {
  light: { ink: '#1b1d23', soft: '#5d6370', accent: '#0b7285', ground: '#ffffff' },
  dark: { ink: '#eceef2', soft: '#a0a7b5', accent: '#5ccfe0', ground: '#121419' },
};
