format: 1
export_dir: exports
schedule_keep: 7
allowed_origins: [tauri://localhost]
