#include "symbols/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>
#ifdef __linux__
#include <linux/fs.h>
#include <sys/ioctl.h>
#endif

#include "base/array.h"

int regular_file_open(const char *path, struct stat *status)
{
	if (stat(path, status) != 0 || !S_ISREG(status->st_mode))
		return -1;
	return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
}

struct elf_section elf_file_contents(const struct elf_file *file, const char *name)
{
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(elf_file_section(file, name, &header), NULL);
	if (!data || !data->d_buf)
		return (struct elf_section){TEXT("")};
	return (struct elf_section){{data->d_buf, data->d_size}, header.sh_addr};
}

/* The section of DWARF 5 has a version, a flag, a path, and a checksum after its length. GNU's has
 * a path and a build id. In a supplement itself the path is empty. */
struct supplement_link elf_file_supplement_link(const struct elf_file *file)
{
	enum { VERSION_AND_FLAG = 3 };
	struct text rest = elf_file_contents(file, ".debug_sup").bytes;
	bool standard = rest.length > VERSION_AND_FLAG;
	rest = standard ? text_from(rest, VERSION_AND_FLAG)
			: elf_file_contents(file, ".gnu_debugaltlink").bytes;
	struct text path = text_take_until(&rest, '\0');
	if (rest.length == 0)
		return (struct supplement_link){0};
	return (struct supplement_link){path.length > 0 ? path.at : NULL,
					build_id_of(text_from(rest, standard))};
}

static struct elf_file *identified(struct elf_file *file)
{
	if (elf_kind(file->elf) != ELF_K_ELF) {
		elf_file_close(file);
		return NULL;
	}
	const void *bytes = NULL;
	ssize_t length = dwelf_elf_gnu_build_id(file->elf, &bytes);
	if (length > 0)
		file->build_id = build_id_of((struct text){bytes, (size_t)length});
	else if (!elf_file_supplement_link(file).path)
		file->build_id = elf_file_supplement_link(file).id;
	return file;
}

static uint32_t generation_of(int fd)
{
	/* File systems store an int, though the request is declared with a long. */
	uint32_t answer[2] = {0};
#ifdef __linux__
	ioctl(fd, FS_IOC_GETVERSION, answer);
#else
	(void)fd;
#endif
	return answer[0];
}

struct elf_file *elf_file_open(const char *path)
{
	struct stat status;
	int fd = regular_file_open(path, &status);
	if (fd < 0)
		return NULL;
	elf_version(EV_CURRENT);
	struct elf_file *file = xcalloc(1, sizeof *file);
	file->elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	file->path = xstrdup(path);
	file->real_path = realpath(path, NULL);
	file->status = status;
	file->generation = generation_of(fd);
	elf_cntl(file->elf, ELF_C_FDDONE);
	close(fd);
	return identified(file);
}

struct elf_file *elf_file_from_image(char *image, size_t size)
{
	elf_version(EV_CURRENT);
	struct elf_file *file = xcalloc(1, sizeof *file);
	file->elf = elf_memory(image, size);
	file->image = image;
	return identified(file);
}

void elf_file_close(struct elf_file *file)
{
	if (!file)
		return;
	elf_end(file->elf);
	free(file->image);
	free(file->path);
	free(file->real_path);
	free(file);
}

bool elf_file_overwritten(const struct elf_file *file)
{
	struct stat now;
	if (!file || !file->path || stat(file->path, &now) != 0)
		return false;
	const struct stat *then = &file->status;
	return now.st_dev == then->st_dev && now.st_ino == then->st_ino &&
	       (now.st_size != then->st_size || now.st_mtime != then->st_mtime ||
		now.st_mtim.tv_nsec != then->st_mtim.tv_nsec);
}

Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header)
{
	size_t names = 0;
	if (!file || elf_getshdrstrndx(file->elf, &names) != 0)
		return NULL;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		if (!gelf_getshdr(section, header) || header->sh_type == SHT_NOBITS)
			continue;
		const char *own = elf_strptr(file->elf, names, header->sh_name);
		if (own && strcmp(own, name) == 0)
			return section;
	}
	return NULL;
}

bool elf_file_has_dwarf(const struct elf_file *file)
{
	GElf_Shdr header;
	return elf_file_section(file, ".debug_info", &header) ||
	       elf_file_section(file, ".zdebug_info", &header);
}

bool elf_file_has_symbols(const struct elf_file *file)
{
	GElf_Shdr header;
	return elf_file_section(file, ".symtab", &header) != NULL;
}

bool elf_file_is_debug_only(const struct elf_file *file)
{
	GElf_Shdr header;
	for (Elf_Scn *section = NULL; file && (section = elf_nextscn(file->elf, section));)
		if (gelf_getshdr(section, &header) && (header.sh_flags & SHF_EXECINSTR))
			return header.sh_type == SHT_NOBITS;
	return false;
}

uint64_t elf_file_checksum(const struct elf_file *file)
{
	struct text code = elf_file_contents(file, ".text").bytes;
	return code.length > 0 ? XXH3_64bits(code.at, code.length) : 0;
}

const struct architecture *elf_file_architecture(const struct elf_file *file)
{
	GElf_Ehdr header;
	return gelf_getehdr(file->elf, &header) ? architecture_of_elf(header.e_machine) : NULL;
}
