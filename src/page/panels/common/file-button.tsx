import { type ReactNode, useRef } from 'react';

interface FileButtonProps {
  accept?: string;
  picks?: 'several' | 'folder';
  className?: string;
  /** For a button that shows only an icon. */
  label?: string;
  onPick: (files: File[]) => void;
  children: ReactNode;
}

export function FileButton({ accept, picks, className, label, onPick, children }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={className}
        title={label}
        aria-label={label}
        onClick={() => input.current?.click()}
      >
        {children}
      </button>
      <input
        hidden
        type="file"
        ref={input}
        accept={accept}
        multiple={picks === 'several'}
        {...(picks === 'folder' && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}
