services:
  glassnet:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      - GLASSNET_PUBLIC_URL
    volumes:
      - data:/data

volumes:
  data:
